#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "game/sector.h"
#include "game/turn.h"

namespace morris {

/// A position with its history, to which repetition and the move limit apply.
class Game {
 public:
  /// `rules` must outlive the game. `quietPlies` were played towards the move limit before `start`.
  Game(const Rules& rules, const Position& start, int quietPlies = 0);
  explicit Game(const Rules& rules) : Game(rules, Position::start(rules)) {}
  /// A game in which neither draw rule applies, as in the tables.
  static Game withoutDrawRules(const Rules& rules, const Position& start);

  const Rules& rules() const { return *rules_; }
  /// Where a capture is owed, this and all that follows are as before the move that closed the
  /// mill.
  const Position& position() const { return positions_.back(); }
  Turn turn() const { return {position(), begun_}; }
  /// From the start to the present: one more than there are moves.
  const std::vector<Position>& positions() const { return positions_; }
  /// Those since the last placement or capture. No earlier one can come again.
  std::span<const Position> recentPositions() const;
  const std::vector<Move>& moves() const { return moves_; }

  int timesSeen(const Position& position) const;
  /// Plies since the last placement or capture.
  int quietPlies() const { return quietPlies_.back(); }
  /// The same, but a capture that is owed has stopped the clock.
  int shownClock() const { return begun_ ? 0 : quietPlies(); }
  int quietPliesAfter(Move move) const { return move.clockAfter(quietPlies()); }

  /// The two draw rules, unless they are waived.
  std::optional<int> repetitions() const { return repetitions_; }
  bool hasLimit() const { return hasLimit_; }
  /// The one that is in force now. A game may have none now, and one in its endgame.
  std::optional<int> moveLimit() const {
    return hasLimit_ ? limitAt(*rules_, position()) : std::nullopt;
  }
  /// Does without the draw rule that gives this ending, as players who play on have done.
  void waive(Ending draw) {
    if (draw == Ending::repetition) repetitions_.reset();
    hasLimit_ = hasLimit_ && draw != Ending::moveLimit;
  }

  /// Why the game is over, if it is. A win on the last ply before the move limit counts.
  std::optional<Ending> ending() const;
  /// Those of the turn. None once the game is over.
  std::vector<Move> legalMoves() const;

  /// `move` must be legal.
  void play(Move move);
  /// Makes a move as far as its mill, or its first capture of two. With none, it takes that back.
  void begin(std::optional<Move> part) { begun_ = part; }
  /// Takes back the last whole move, and any that was begun after it; there must be one.
  void undo();

 private:
  const Rules* rules_;
  std::optional<int> repetitions_;
  bool hasLimit_;
  std::vector<Position> positions_;
  std::vector<Move> moves_;
  std::optional<Move> begun_;
  std::vector<int> quietPlies_;
  std::unordered_map<Position, int, PositionHash> seen_;
};

}  // namespace morris
