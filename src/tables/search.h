#pragma once

#include <vector>

#include "game/moves.h"
#include "tables/stored_tables.h"

namespace morris {

/// Alpha-beta down to the stored values: a result is exact if it lies within the window, and
/// otherwise on the right side of it.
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

  V value(const Position& position, Window window);
  /// Whatever is stored for the position itself.
  V valueByMoves(const Position& position, Window window);
  /// The nearest in the range to the move's value.
  V valueWithin(const Position& position, Move move, RangeOf<V> range);

 private:
  /// Calls `search(window)` once, or as often as it takes if that meets a ban.
  template <class Attempt>
  V closingIn(Window window, Attempt search);

  V valueAt(const Position& position, Window window, int depth);
  V bestOfMoves(const Position& position, Window window, int depth);
  /// Of the moves whose values can be read straight from one block; below all if there is none.
  /// The others are left `open`. Its list of moves is too large for the stack of a deep search.
  [[gnu::noinline]] V bestAtSight(const Position& position, std::vector<Move>& open) const;
  V valueWithBan(const Position& position, Window window, int depth);
  /// For rules under which bans may recur, where a search would not end.
  V valueAmongBans(const Position& root, int depth);
  V valueOf(const Position& position, Move move, Window window, int depth);

  const Rules& rules_;
  const StoredTables& tables_;
  /// It then takes a position with a ban for the one without, and counts how often.
  bool isGuessing_ = false;
  std::uint64_t guesses_ = 0;
};

}  // namespace morris
