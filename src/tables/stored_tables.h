#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tables/table_source.h"

namespace morris {

class TableCache;

/// What a set of tables holds and how, apart from its values. Copies share their files and cache;
/// all is safe to call from several threads. Whatever reads a table throws TableError if it is
/// damaged or missing.
class StoredTables {
 public:
  const TableSet& set() const;
  const Rules& rules() const { return set().rules; }
  const SharedSource& source() const;

  /// In the order of sectorsOf().
  const std::vector<Sector>& sectors() const;
  /// The sides to move in the sector that make a difference: White if possible, and Black as well
  /// only where colours matter. Counts are of the first.
  std::vector<Colour> sidesIn(Sector sector) const;
  /// Whether the sector has values on disk. A probe finds the others by a short search.
  bool isStored(Sector sector) const;
  /// Whether it is stored, and sure to leave no position out.
  bool isStoredWhole(Sector sector) const;
  /// How many plies that take no man lead from the sector to one that is stored.
  int pliesToStored(Sector sector) const;
  /// A stored sector's positions come in so many blocks, which hold an image of each.
  std::size_t blocksIn(Sector sector) const;
  /// Sixteen hex digits over all the values and counts, however they were compressed.
  std::string signature() const;
  /// Reads every byte of every file.
  void verifyChecksums() const;

 protected:
  explicit StoredTables(std::shared_ptr<TableCache> cache) : cache_(std::move(cache)) {}
  TableCache& cache() const { return *cache_; }

 private:
  std::shared_ptr<TableCache> cache_;
};

}  // namespace morris
