#pragma once

#include <array>
#include <optional>

#include "game/moves.h"
#include "store/table_cache.h"

namespace morris {

/// A value is wanted exactly only if it lies between these. They may lie outside all values.
struct Window {
  Value alpha;
  Value beta;

  static Window open() { return {.alpha = Value::loss(-1), .beta = Value::win(0)}; }
  /// The narrowest that holds these values.
  static Window around(ValueRange range);
};

/// Alpha-beta down to the stored values: a result is exact if it lies within the window, and
/// otherwise on the right side of it. One object serves one question.
class Search {
 public:
  Search(const Rules& rules, TableCache& tables) : rules_(rules), tables_(tables) {}

  Value value(const Position& position, Window window, int depth = 0);
  /// Whatever is stored for the position itself.
  Value valueByMoves(const Position& position, Window window, int depth = 0);
  /// The nearest in the range to the move's value.
  Value valueWithin(const Position& position, Move move, ValueRange range);

 private:
  std::optional<Value> storedValue(const Position& position);
  Value valueOf(const Position& position, Move move, Window window, int depth);

  const Rules& rules_;
  TableCache& tables_;
  /// The block that was read last. A position's quiet moves all lead into one.
  TableCache::Reader reader_;
  /// At each depth, the last move that was best. It often is again in the next position.
  std::array<Move, 8> killers_{};
};

}  // namespace morris
