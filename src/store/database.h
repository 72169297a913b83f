#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "game/moves.h"
#include "game/sector.h"
#include "game/value.h"

namespace morris {

class TableCache;

/// The stored values of one game. Copies share their files and cache; all is safe to call from
/// several threads. Whatever reads a table throws TableError if it is damaged or missing.
class Database {
 public:
  /// Opens the finished database in `folder`, which must have been made under these rules.
  Database(Rules rules, const std::filesystem::path& folder);

  /// A copy with a cache of its own, for so many bytes of decoded blocks.
  Database withCache(std::size_t bytes) const;

  const Rules& rules() const { return *rules_; }
  const std::filesystem::path& folder() const;

  /// The value of any position that Setups accepts, ignoring repetition, and the move limit too
  /// unless the rules are limitRules(). Where no table holds it, a short search leads to those that
  /// do.
  Value probe(const Position& position) const;
  /// For the side that makes the move, counting it. A value outside the range comes as the nearest
  /// within it, which shortens that search.
  Value probe(const Position& position, Move move, ValueRange range = allValues) const;
  /// Faster than probing each move.
  std::vector<Value> probe(const Position& position, std::span<const Move> moves,
                           ValueRange range = allValues) const;
  /// What a table holds for the position, if probe() takes it from there.
  std::optional<Value> stored(const Position& position) const;
  /// Whether `value` is that of the position's best move, or of its ending; faster than probing
  /// each.
  bool followsFromMoves(const Position& position, Value value) const;

  /// Faster than probe() where the answer is no.
  bool isWithin(const Position& position, ValueRange range) const;

  /// In the order of sectorsOf().
  const std::vector<Sector>& sectors() const;
  /// The sides to move in the sector that make a difference: White if possible, and Black as well
  /// only where colours matter. counts() are of the first.
  std::vector<Colour> sidesIn(Sector sector) const;
  /// Counted while solving, over every arrangement. Where a line wins, that includes arrangements
  /// in which the game is over or impossible, with values that mean nothing: use a GameGraph.
  std::map<Value, std::uint64_t> counts(Sector sector) const;
  /// Whether the sector has values on disk. probe() finds the others by a short search.
  bool isStored(Sector sector) const;
  /// Whether it is stored, and sure to leave no position out.
  bool isStoredWhole(Sector sector) const;
  /// How many plies that take no man lead from the sector to one that is stored.
  int pliesToStored(Sector sector) const;
  /// A stored sector's positions come in so many blocks, which hold an image of each.
  std::size_t blocksIn(Sector sector) const;
  /// The positions that a block gives such a value. It is read past the cache.
  std::vector<Position> storedWithin(Sector sector, Colour toMove, std::size_t block,
                                     ValueRange range) const;
  /// Sixteen hex digits over all the values and counts, however they were compressed.
  std::string signature() const;
  /// Reads every byte of every file.
  void verifyChecksums() const;

 private:
  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<TableCache> tables_;
};

}  // namespace morris
