#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "game/stretch.h"

namespace morris {

/// What a file of outcomes knows of a position with the clock at 0, for the side to move. Greater
/// is better, and the other side's rating is the negative. Under a move limit of L plies:
///
///     0 a draw | 1 a win that the limit spoils | 2 a win with a stretch of L | ... | L + 1 of 1
using Rating = std::int32_t;

inline constexpr Rating spoiltWin = 1;
inline constexpr Rating slowestWin = 2;

constexpr Outcome classicalOutcome(Rating rating) {
  if (rating == 0) return Outcome::draw;
  return rating > 0 ? Outcome::win : Outcome::loss;
}

/// The ratings of one sector, which depend on its move limit. Nearly all stretches are short, and
/// those are not told apart. The few long ones are kept, since no search could find the way through
/// them.
class RatingScale {
 public:
  RatingScale(const Rules& rules, Sector sector)
      : limit_(limitIn(rules, sector)), pliesToStored_(rules.hasBans() ? 4 : 2) {}

  Rating win(int stretch) const { return std::max(limit_ + slowestWin - stretch, spoiltWin); }
  /// Of a win or a loss that is not spoilt. Unless it isExact(), this is only an upper bound.
  int stretchOf(Rating rating) const { return limit_ + slowestWin - std::abs(rating); }
  /// Whether it is a win or a loss whose stretch is over half the limit.
  bool isSlow(Rating rating) const {
    return std::abs(rating) > spoiltWin && 2 * stretchOf(rating) > limit_;
  }

  /// The greatest that is stored.
  Rating usualWin() const {
    return win(std::max(std::min(limit_ / 4, limit_ / 2 - pliesToStored_), 1));
  }
  /// Whether a stored rating says more than its outcome.
  bool isMarked(Rating rating) const { return rating != 0 && std::abs(rating) != usualWin(); }

  /// The greatest that a search tells. It is less than the usual by the plies that a move may lie
  /// before a stored position. It is never slow, unless every win is.
  Rating nearWin() const {
    return win(std::max(std::min(limit_ / 4 + pliesToStored_, limit_ / 2), 1));
  }
  bool isExact(Rating rating) const { return std::abs(rating) < nearWin(); }

  /// A move has the rating `wanted` or more if the position after it has the result or less.
  static Rating mostAfter(Move move, Rating wanted) {
    if (wanted > spoiltWin) return move.isReversible() ? -wanted - 1 : -slowestWin;
    if (wanted >= 0) return -wanted;
    return move.isReversible() ? 1 - wanted : spoiltWin;
  }

 private:
  int limit_;
  int pliesToStored_;  ///< two more where a ban must end first
};

}  // namespace morris
