#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solve/game_graph.h"
#include "store/database.h"
#include "store/database_home.h"

namespace morris {

/// The values of one game's reachable positions, ignoring repetition and the move limit: from its
/// graph if it can be listed, and else from its database. Nothing is solved or opened until a value
/// is asked for, which may then throw MissingDatabase.
class Oracle {
 public:
  Oracle(Rules rules, DatabaseHome home);

  const Rules& rules() const { return rules_; }
  bool isListable() const { return isListable_; }
  /// The game must be listable.
  const GameGraph& graph();
  const Database& database();

  Value value(const Position& position);
  /// For the side that makes the move, counting it.
  Value value(const Position& position, Move move);
  /// Whether the move gives its maker this outcome or a better one. Faster than value().
  bool secures(const Position& position, Move move, Outcome outcome);
  /// Best play to the end of the game, or for `length` plies.
  std::vector<Move> bestLine(Position position, int length);

 private:
  bool reaches(const Position& position, Move move, Value least);

  Rules rules_;
  DatabaseHome home_;
  bool isListable_;
  std::optional<GameGraph> graph_;
  std::optional<Database> database_;
  /// By canonical position, because a probe of a large game may be a search.
  std::unordered_map<Position, Value, PositionHash> probed_;
};

/// Keeps one oracle for each set of rules, so that a game is solved only once.
class Oracles {
 public:
  explicit Oracles(DatabaseHome home) : home_(std::move(home)) {}

  Oracle& of(const Rules& rules);

 private:
  DatabaseHome home_;
  std::map<std::string, Oracle> oracles_;
};

}  // namespace morris
