#pragma once

#include <array>
#include <optional>

#include "game/moves.h"
#include "tables/stored_tables.h"

namespace morris {

/// Alpha-beta down to the stored values: a result is exact if it lies within the window, and
/// otherwise on the right side of it. One object serves one question.
template <class V>
class Search {
 public:
  /// A value is wanted exactly only if it lies between these. By default they lie outside all.
  struct Window {
    V alpha = V::loss(-1);
    V beta = V::win(0);
  };

  /// The narrowest that holds these values.
  static Window around(RangeOf<V> range) {
    return {range.worst.justWorse(), range.best.justBetter()};
  }

  explicit Search(const StoredTables& tables) : rules_(tables.rules()), tables_(tables) {}

  V value(const Position& position, Window window, int depth = 0);
  /// Whatever is stored for the position itself.
  V valueByMoves(const Position& position, Window window, int depth = 0);
  /// The nearest in the range to the move's value.
  V valueWithin(const Position& position, Move move, RangeOf<V> range);

 private:
  std::optional<V> storedValue(const Position& position);
  V finalValueOf(Ending ending) const { return {finalValue(rules_, ending).outcome}; }
  V valueOf(const Position& position, Move move, Window window, int depth);

  const Rules& rules_;
  const StoredTables& tables_;
  /// The block that was read last. A position's quiet moves all lead into one.
  StoredTables::Reader reader_;
  /// At each depth, the last move that was best. It often is again in the next position.
  std::array<Move, 8> killers_{};
};

}  // namespace morris
