#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include "game/game.h"

namespace morris {

/// Whether the two boards have points of the same names, whatever their lines.
bool haveSamePoints(const Board& first, const Board& second);

/// The position of the game `to` with the same men on the board, men lost and side to move. There
/// is none if a side has too few men for that. The boards must have the same points.
std::optional<Position> counterpart(const Position& position, const Rules& from, const Rules& to);

/// Those symmetries of a board that a question cannot tell apart.
class Mirrors {
 public:
  /// The identity alone.
  Mirrors() = default;
  /// Those that leave each of the `fixed` points in place and, if it is given, keep `other` too.
  /// `board` must outlive this object.
  Mirrors(const Board& board, PointSet fixed, const Board* other = nullptr);

  /// The least of the position's images.
  Position canonical(const Position& position) const {
    return members_.empty() ? position : position.leastUnder(members_);
  }
  /// `moves` without those that mirror an earlier one, as far as the game's history lets them.
  std::vector<Move> distinct(const Game& game, const std::vector<Move>& moves) const;

 private:
  std::vector<std::reference_wrapper<const Permutation>> members_;
};

/// Visits the positions that a game can reach, the nearest first, and only one of each set of
/// mirror images: `for (PositionWalk walk(...); walk.next();)`.
class PositionWalk {
 public:
  /// Stops after `limit` positions. With `alsoUnder`, it follows only moves that are legal under
  /// those rules too. Both sets of rules must outlive the walk.
  PositionWalk(const Rules& rules, Mirrors mirrors, std::size_t limit,
               const Rules* alsoUnder = nullptr);

  bool next();
  const Position& position() const { return visits_[visited_ - 1].position; }
  int plies() const { return visits_[visited_ - 1].plies; }
  /// A shortest way from the start.
  std::vector<Move> moves() const;
  /// That game from its last placement or capture on, under rules in which it is legal.
  Game recentGame(const Rules& under) const;

  std::size_t visited() const { return visited_; }
  /// Once next() has returned false: whether the limit left no position out.
  bool isComplete() const { return !isCut_; }

 private:
  struct Visit {
    Position position;
    std::uint32_t parent;
    int plies;
    Move move;
  };

  void expand(std::uint32_t index);

  const Rules* rules_;
  const Rules* alsoUnder_;
  Mirrors mirrors_;
  std::size_t limit_;
  std::vector<Visit> visits_;
  std::unordered_set<Position, PositionHash> seen_;
  std::size_t visited_ = 0;
  std::uint32_t expanded_ = 0;
  bool isCut_ = false;
};

}  // namespace morris
