#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tables/block_cache.h"

namespace morris {

/// A database's files, opened when first needed, and the blocks decoded last. Safe for many
/// threads.
class TableCache {
 public:
  /// Holds on to the block that one thread has read last.
  class Reader {
    friend TableCache;
    const TableFile* table_ = nullptr;
    PointSet mover_ = 0;
    const Permutation* numbering_ = nullptr;
    PointSet free_ = 0;  ///< under that numbering
    BlockCache::Scores scores_;
  };

  TableCache(TableSet tables, SharedSource source, std::size_t bytes);

  const TableSet& set() const { return set_; }
  const SharedSource& source() const { return source_; }
  const std::vector<Sector>& sectors() const { return sectors_; }
  const Turns& turns() const { return turns_; }

  /// Null if the sector's values are not stored, or the game has no such sector.
  const TableFile* values(Sector sector);
  /// Opens the file apart from the cache, for as long as the caller keeps it.
  TableFile open(Sector sector) const;
  /// In its storedForm(). Nothing if no table holds the position.
  std::optional<Value> lookUp(const Position& position, Reader& reader);

 private:
  struct Entry {
    std::atomic<bool> isKnown = false;
    std::unique_ptr<TableFile> file;
    std::optional<DeepList> deep;  ///< read when first needed
  };

  std::size_t slotOf(Sector sector) const;
  Entry* entryOf(Sector sector);
  void turnTo(const TableFile& table, PointSet mover, Reader& reader);
  const DeepList& deepList(const TableFile& table, Sector sector);

  TableSet set_;
  SharedSource source_;
  Turns turns_;
  std::vector<Sector> sectors_;
  TableId id_;
  int mostMen_;
  std::vector<Entry> entries_;  ///< for each of the sectors
  /// By slotOf(): one more than the index of the sector's entry, or 0.
  std::vector<std::uint32_t> slots_;
  std::mutex opening_;
  BlockCache blocks_;
};

}  // namespace morris
