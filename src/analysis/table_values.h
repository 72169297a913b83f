#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/lazy.h"
#include "solve/graph/game_graph.h"
#include "store/database.h"

namespace morris {

/// Gives a game's database, or throws MissingDatabase.
using OpenDatabase = std::function<Database(const Rules&)>;

/// What one set of tables holds, which knows no clock and no history. That is what counts and
/// checks are about. For the value of a position, ask an Oracle. Safe for many threads.
class TableValues {
 public:
  /// For many questions about the same positions: a listable game's graph, which spares it a
  /// database, and the probes of any other, each of which may be a search.
  struct Memory {
    Lazy<GameGraph> graph;
    std::mutex probing;
    std::unordered_map<Position, Value, PositionHash> probes;
  };

  /// Opens nothing until a value is asked for, which may then throw MissingDatabase.
  TableValues(Rules rules, OpenDatabase open, std::shared_ptr<Memory> memory = nullptr);
  explicit TableValues(const Database& database);

  const Rules& rules() const { return rules_; }
  bool isListable() const { return isListable_; }
  bool hasMemory() const { return memory_ != nullptr; }
  /// Opens all that values will come from.
  void open() const;
  const Database& database() const;
  /// Of a listable game: all that the start leads to.
  const GameGraph& graph() const;

  Value value(const Position& position) const;
  /// As Database::probe() gives them.
  Value value(const Position& position, Move move, ValueRange range = allValues) const;
  std::vector<Value> values(const Position& position, std::span<const Move> moves,
                            ValueRange range = allValues) const;

 private:
  bool usesGraph() const { return hasMemory() && isListable_; }

  Rules rules_;
  bool isListable_;
  OpenDatabase open_;
  std::shared_ptr<Memory> memory_;
  Lazy<Database> database_;
  Lazy<GameGraph> ownGraph_;
};

}  // namespace morris
