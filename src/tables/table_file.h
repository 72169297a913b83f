#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "base/lazy.h"
#include "game/storage.h"
#include "tables/table_format.h"
#include "tables/table_source.h"

namespace morris {

/// Reads one sector's file. Throws TableError for anything that is not as it was written.
class TableFile {
 public:
  TableFile(SharedSource source, const TableId& id);

  const TableHeader& header() const { return header_; }
  bool hasValues() const { return header_.blocks > 0; }
  /// What can be relied on in it. That of a small game may hold more.
  Storage storage(const Rules& rules) const {
    if (!hasValues()) return Storage::counts;
    return storageOf(rules, id_.sector) == Storage::part ? Storage::part : Storage::whole;
  }
  std::size_t blockLength() const { return id_.blockLength(); }

  /// The numbering under which positions with these men to move are stored.
  const Permutation& numberingFor(PointSet mover) const;
  /// `mover` is the set under its numbering, and `scores` has the length of a block.
  void readBlock(PointSet mover, std::span<Score> scores) const;
  /// The mover's set of the block with this number, under its numbering.
  PointSet moverOf(std::size_t block) const;
  /// Turns a block's sets into the points of a position that it holds.
  Permutation pointsOfBits() const { return numberings_->front().inverse(); }
  /// Empty in format 1, where a deep score stands for just its shortest value.
  DeepList readDeepList() const;
  /// Checks all that follows the header against its checksums.
  void verify() const;

 private:
  struct Frame {
    BlockEntry entry;
    std::uint64_t start;
  };

  [[noreturn]] void refuse(std::string_view problem) const {
    source_->refuse(id_.fileName(), problem);
  }
  void readNumberings();
  std::uint64_t indexStart() const;
  std::uint64_t indexEnd() const;
  void readEntries(std::size_t first, std::span<BlockEntry> entries) const;
  Frame frameOf(PointSet mover) const;
  const TableFile& values() const;
  void readFrame(const Frame& place, std::vector<std::byte>& frame) const;

  TableId id_;
  SharedSource source_;
  std::unique_ptr<ByteSource> file_;
  TableHeader header_;
  std::shared_ptr<const std::vector<Permutation>> numberings_;
  /// Of each page of the index, or 0 until it is read. The pages themselves are not kept, and were
  /// they mapped, a file that is cut short would kill the process.
  mutable std::vector<std::atomic<PointSet>> firstMovers_;
  /// The table that one in the differenceFormat differs from.
  std::unique_ptr<Lazy<TableFile>> values_;
};

}  // namespace morris
