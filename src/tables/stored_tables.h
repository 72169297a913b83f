#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tables/block_cache.h"

namespace morris {

/// A set of tables, whose files are opened when first needed. Copies share those, and the blocks
/// that were decoded last; all is safe to call from several threads. Whatever reads a table throws
/// TableError if it is damaged or missing.
class StoredTables {
 public:
  /// The scores of the positions that differ only in the waiting men.
  struct Block {
    /// Its place is found without reading it.
    const Score& operator[](PointSet waiting) const {
      return scores.get()[ranking.of(numbering->ofSet(waiting))];
    }

    BlockCache::Scores scores;
    const Permutation* numbering;
    SubsetRanking ranking;  ///< among the bits that are free under that numbering
  };

  StoredTables(TableSet tables, SharedSource source, std::size_t cacheBytes);

  const TableSet& set() const;
  const Rules& rules() const { return set().rules; }
  const SharedSource& source() const;
  /// No other tables that this process opens have the same, and none has 0.
  std::uint64_t number() const;

  /// In the order of sectorsOf().
  const std::vector<Sector>& sectors() const;
  /// The sides to move in the sector that make a difference: White if possible, and Black as well
  /// only where colours matter. Counts are of the first.
  std::vector<Colour> sidesIn(Sector sector) const;
  /// Null if the sector has no values on disk. A probe finds those by a short search.
  const TableFile* values(Sector sector) const;
  bool isStored(Sector sector) const { return values(sector) != nullptr; }
  /// How many plies that take no man lead from the sector to one that is stored.
  int pliesToStored(Sector sector) const;
  /// Opens the file apart from the cache, for as long as the caller keeps it.
  TableFile open(Sector sector) const;
  /// Nothing if the position's sector is not stored.
  std::optional<Block> blockOf(const Position& position) const;
  /// In its storedForm(). Nothing if no table holds the position, as none does one with a ban.
  std::optional<Value> lookUp(const Position& position) const;
  /// Sixteen hex digits over all the values and counts, however they were compressed.
  std::string signature() const;
  /// Reads every byte of every file.
  void verifyChecksums() const {
    for (const Sector sector : sectors()) open(sector).verify();
  }

 private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
};

}  // namespace morris
