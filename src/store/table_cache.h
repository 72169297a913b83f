#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "store/table_file.h"

namespace morris {

/// A database's files, opened when first needed, and the blocks decoded last. Safe for many
/// threads.
class TableCache {
 public:
  TableCache(const Rules& rules, std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }
  const std::vector<Sector>& sectors() const { return sectors_; }
  const Turns& turns() const { return turns_; }

  /// Null if the sector's values are not stored, or the game has no such sector.
  const TableFile* values(Sector sector);
  /// Opens the file apart from the cache, for as long as the caller keeps it.
  TableFile open(Sector sector) const;
  /// Nothing if the table leaves the position out.
  std::optional<Value> lookUp(const TableFile& table, const Position& position);

 private:
  struct Entry {
    std::atomic<bool> isKnown = false;
    std::unique_ptr<TableFile> file;
    std::optional<DeepList> deep;  ///< read when first needed
  };

  struct Block {
    const TableFile* table;
    PointSet mover;
    std::vector<Score> scores;
  };

  /// The blocks whose keys hash alike, the last used first.
  struct Shelf {
    std::mutex mutex;
    std::vector<Block> blocks;

    const Block& find(const TableFile& table, PointSet mover);
  };

  Score scoreIn(const TableFile& table, const Position& position, bool isSecondSide);
  const DeepList& deepList(const TableFile& table, Sector sector);

  std::filesystem::path folder_;
  Turns turns_;
  std::vector<Sector> sectors_;
  TableId id_;
  bool holdsStretches_;
  std::map<Sector, Entry> entries_;
  std::mutex opening_;
  std::size_t opened_ = 0;
  std::vector<Shelf> shelves_;
};

}  // namespace morris
