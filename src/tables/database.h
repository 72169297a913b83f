#pragma once

#include <span>

#include "game/tally.h"
#include "tables/stored_tables.h"

namespace morris {

/// For the blocks that were decoded last. With 32 bits, as in a browser, there is less room.
inline constexpr std::size_t usualCacheBytes = sizeof(void*) < 8 ? 16'000'000 : 80'000'000;

/// The stored values of one game: its Values, which ignore both draw rules, or its Stretches.
template <class V>
class DatabaseOf : public StoredTables {
 public:
  /// The source must hold all the tables of this kind, made under these rules.
  DatabaseOf(Rules rules, SharedSource source, std::size_t cacheBytes = usualCacheBytes)
      : StoredTables({std::move(rules), V::kind}, std::move(source), cacheBytes) {}

  /// Of any position that Setups accepts. Where no table holds it, a short search leads to those
  /// that do.
  V probe(const Position& position) const;
  /// For the side that makes the move, counting it. A value outside the range comes as the nearest
  /// within it, which shortens that search.
  V probe(const Position& position, Move move, RangeOf<V> range = {}) const;
  /// Faster than probing each move.
  std::vector<V> probe(const Position& position, std::span<const Move> moves,
                       RangeOf<V> range = {}) const;
  /// What a table holds for the position, if probe() takes it from there.
  std::optional<V> stored(const Position& position) const;
  /// Whether `value` is that of the position's best move, or of its ending; faster than probing
  /// each.
  bool followsFromMoves(const Position& position, V value) const;
  /// Faster than probe() where the answer is no.
  bool isWithin(const Position& position, RangeOf<V> range) const;

  /// Counted while solving, over every arrangement. Where a line wins, that includes arrangements
  /// in which the game is over or impossible, with values that mean nothing: use a GameGraph.
  TallyOf<V> counts(Sector sector) const;
  /// The positions that a block gives such a value. It is read past the cache.
  std::vector<Position> storedWithin(Sector sector, Colour toMove, std::size_t block,
                                     RangeOf<V> range) const;
};

using Database = DatabaseOf<Value>;

}  // namespace morris
