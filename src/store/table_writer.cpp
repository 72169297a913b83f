#include "store/table_writer.h"

#include <fcntl.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>

namespace morris {
namespace {

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;

Compressor makeCompressor() {
  Compressor context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  // Short matches cost more bits than the scores that they replace.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
  return context;
}

}  // namespace

void CompressedBlocks::add(const TableId& id, PointSet mover, std::span<const Score> scores,
                           std::span<const std::uint8_t> difference) {
  const std::span<const std::uint8_t> content = difference.empty() ? scores : difference;
  thread_local const Compressor compressor = makeCompressor();
  thread_local std::vector<std::byte> buffer;
  buffer.resize(ZSTD_compressBound(content.size()));
  const std::size_t size = ZSTD_compress2(compressor.get(), buffer.data(), buffer.size(),
                                          content.data(), content.size());
  // With room for the worst case, only an allocation can fail.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  const auto frame = std::span(buffer).first(size);
  frames_.insert(frames_.end(), frame.begin(), frame.end());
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
              .sector = id.sectorBytes(),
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
