#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "system/descriptor.h"
#include "system/files.h"
#include "tables/table_format.h"

namespace morris {

/// Consecutive blocks, compressed. Threads can each fill their own.
class CompressedBlocks {
 public:
  /// The frame holds the scores, or else their `difference` if they have been packed into one.
  void add(const TableId& id, PointSet mover, std::span<const Score> scores,
           std::span<const std::uint8_t> difference = {});

 private:
  friend class TableWriter;

  std::vector<BlockEntry> entries_;  ///< ends count from the start of `frames_`
  std::vector<std::uint64_t> hashes_;
  std::vector<std::byte> frames_;
};

/// Writes one sector's file, which appears under its name only when finished.
class TableWriter {
 public:
  /// With no numberings and no blocks, the file has only the counts.
  TableWriter(const std::filesystem::path& folder, const TableId& id, std::uint32_t format,
              std::span<const Permutation> numberings, std::size_t blocks);

  const TableId& id() const { return id_; }
  std::uint32_t format() const { return header_.version; }

  /// Blocks must come in rising order of their sets.
  void append(const CompressedBlocks& blocks);
  void finish(const ScoreCounts& counts, const DeepList& deep);

 private:
  TableId id_;
  PendingFile pending_;
  Descriptor file_;
  TableHeader header_;
  std::vector<Numbering> numberings_;
  std::vector<BlockEntry> index_;
};

}  // namespace morris
