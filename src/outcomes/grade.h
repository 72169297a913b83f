#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "game/moves.h"

namespace morris {

/// What a file of outcomes knows of a position with the clock at 0, for the side to move. Greater
/// is better, and the other side's grade is the negative. Under a move limit of L plies:
///
///     0 a draw | 1 a win that the limit spoils | 2 a win with a stretch of L | ... | L + 1 of 1
using Grade = std::int32_t;

inline constexpr Grade spoiltWin = 1;
inline constexpr Grade slowestWin = 2;

constexpr Outcome classicalOutcome(Grade grade) {
  if (grade == 0) return Outcome::draw;
  return grade > 0 ? Outcome::win : Outcome::loss;
}

/// The grades of one game. A win or a loss is slow if its stretch is over half the limit, and
/// otherwise quick. Quick ones are not told apart.
class GradeScale {
 public:
  explicit GradeScale(const Rules& rules) : limit_(rules.moveLimit.value_or(Value::endless)) {}

  Grade win(int stretch) const { return std::max(limit_ + slowestWin - stretch, spoiltWin); }
  /// Of a win or a loss that is not spoilt. If it is quick, this is only an upper bound.
  int stretchOf(Grade grade) const { return limit_ + slowestWin - std::abs(grade); }
  /// No grade need be told from a greater one. A move takes a ply, however short the limit is.
  Grade quickWin() const { return win(std::max(limit_ / 2, 1)); }
  bool isSlow(Grade grade) const {
    return std::abs(grade) > spoiltWin && 2 * stretchOf(grade) > limit_;
  }

  /// The greatest that is stored. A move may lie two plies before a stored position, so the file
  /// must know the stretches that two more plies would make slow.
  Grade usualWin() const { return win(std::max(limit_ / 2 - 2, 1)); }
  /// Whether a stored grade says more than its outcome.
  bool isMarked(Grade grade) const { return grade != 0 && std::abs(grade) != usualWin(); }

  /// A move has the grade `wanted` or more if the position after it has the result or less.
  Grade mostAfter(Move move, Grade wanted) const {
    if (wanted > spoiltWin) return move.isReversible() ? -wanted - 1 : -slowestWin;
    if (wanted >= 0) return -wanted;
    return move.isReversible() ? 1 - wanted : spoiltWin;
  }

 private:
  int limit_;
};

}  // namespace morris
