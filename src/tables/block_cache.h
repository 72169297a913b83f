#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/hash.h"
#include "tables/table_file.h"

namespace morris {

/// The blocks that were decoded last, up to a budget. They lie end to end on large sheets of
/// memory, and the oldest sheet goes with all its blocks. Safe for many threads.
class BlockCache {
 public:
  /// The first of a block's. It keeps its sheet for as long as it is held.
  using Scores = std::shared_ptr<const Score>;

  explicit BlockCache(std::size_t bytes);

  static std::uint64_t keyOf(const TableFile& table, PointSet mover) {
    return std::uint64_t{mover} << 32 | std::bit_cast<std::uint32_t>(table.header().sector);
  }
  /// `mover` is the set under its numbering.
  Scores find(const TableFile& table, PointSet mover) {
    return find(keyOf(table, mover), table.blockLength(),
                [&](std::span<Score> scores) { table.readBlock(mover, scores); });
  }
  /// Any block of this length, which `decode` fills if it is not there.
  Scores find(std::uint64_t key, std::size_t length,
              const std::function<void(std::span<Score>)>& decode);

 private:
  struct Sheet {
    std::shared_ptr<Score> start;
    std::size_t bytes;
    std::size_t used = 0;
    /// Those with their own count of holders, since threads would contend for the sheet's.
    std::vector<std::shared_ptr<Score>> blocks;
  };

  struct Entry {
    std::uint64_t key;
    Scores::weak_type scores;
  };

  /// The blocks whose keys hash alike, the oldest first.
  struct Shelf {
    std::mutex mutex;
    std::vector<Entry> entries;

    Scores find(std::uint64_t key);
    void add(Entry entry);
  };

  std::shared_ptr<Score> roomFor(std::size_t length);

  std::vector<Shelf> shelves_;
  std::size_t budget_;
  std::mutex sheetsMutex_;
  std::deque<Sheet> sheets_;
  std::size_t sheetBytes_ = 0;  ///< of them all
};

}  // namespace morris
