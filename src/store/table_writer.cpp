#include "store/table_writer.h"

#include <fcntl.h>
#include <xxhash.h>

#include <algorithm>
#include <stdexcept>

#include "tables/frames.h"

namespace morris {

void CompressedBlocks::add(const TableId& id, PointSet mover, std::span<const Score> scores,
                           std::span<const std::uint8_t> difference) {
  const std::size_t start = frames_.size();
  // Short matches cost more bits than the scores that they replace.
  compress(difference.empty() ? scores : difference, {.shortestMatch = 7}, frames_);
  const auto frame = std::span(frames_).subspan(start);
  entries_.push_back(
      {.mover = mover, .checksum = id.frameChecksum(mover, frame), .end = frames_.size()});
  hashes_.push_back(XXH3_64bits(scores.data(), scores.size()));
}

TableWriter::TableWriter(const std::filesystem::path& folder, const TableId& id,
                         std::uint32_t format, std::span<const Permutation> numberings,
                         std::size_t blocks)
    : id_(id),
      pending_(folder / id.fileName()),
      file_(pending_.path(), O_WRONLY),
      header_{.version = format,
              .sector = id.sector.bytes(),
              .rules = id.rules,
              .fileSize = sizeof(TableHeader) + numberings.size() * sizeof(Numbering) +
                          blocks * sizeof(BlockEntry),
              .blocks = static_cast<std::uint32_t>(blocks),
              .numberings = static_cast<std::uint32_t>(numberings.size())} {
  for (const Permutation& numbering : numberings) {
    std::ranges::copy(numbering.images(), numberings_.emplace_back().begin());
  }
}

void TableWriter::append(const CompressedBlocks& blocks) {
  file_.write(blocks.frames_, header_.fileSize);
  for (BlockEntry entry : blocks.entries_) {
    entry.end += header_.fileSize;
    index_.push_back(entry);
  }
  for (const std::uint64_t hash : blocks.hashes_) {
    header_.valuesHash = XXH3_64bits_withSeed(&hash, sizeof hash, header_.valuesHash);
  }
  header_.fileSize += blocks.frames_.size();
}

void TableWriter::finish(const ScoreCounts& counts, const DeepList& deep) {
  if (index_.size() != header_.blocks) throw std::logic_error("a table lacks some of its blocks");
  header_.counts = counts;
  const std::uint64_t framesEnd = header_.fileSize;
  const auto entries = std::as_bytes(std::span(deep));
  header_.fileSize += entries.size() + sizeof(TableFooter);
  for (const DeepEntry& entry : deep) {
    header_.valuesHash = XXH3_64bits_withSeed(&entry, sizeof entry, header_.valuesHash);
  }
  header_.checksum = headerChecksum(header_, numberings_);
  const TableFooter footer = {.deepEntries = deep.size(), .checksum = deepChecksum(header_, deep)};
  file_.write(entries, framesEnd);
  file_.write(std::as_bytes(std::span(&footer, 1)), framesEnd + entries.size());
  const auto numberings = std::as_bytes(std::span(numberings_));
  file_.write(std::as_bytes(std::span(&header_, 1)), 0);
  file_.write(numberings, sizeof header_);
  file_.write(std::as_bytes(std::span(index_)), sizeof header_ + numberings.size());
  pending_.commit();
}

}  // namespace morris
