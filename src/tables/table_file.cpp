#include "tables/table_file.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "tables/frames.h"
#include "tables/stretch_block.h"

namespace morris {
namespace {

constexpr std::size_t entriesInPage = 64;

/// The tables of a game have the same numberings, and each takes 4 kB of memory and of cache.
std::shared_ptr<const std::vector<Permutation>> sharedPermutations(
    const std::vector<std::vector<Point>>& images) {
  static std::mutex mutex;
  static std::weak_ptr<const std::vector<Permutation>> latest;
  const std::scoped_lock lock(mutex);
  auto shared = latest.lock();
  if (!shared || !std::ranges::equal(*shared, images, {}, &Permutation::images))
    latest = shared =
        std::make_shared<const std::vector<Permutation>>(images.begin(), images.end());
  return shared;
}

}  // namespace

TableFile::TableFile(SharedSource source, const TableId& id)
    : id_(id), source_(std::move(source)), file_(source_->open(id.fileName())) {
  const std::uint64_t size = file_->size();
  file_->read(std::as_writable_bytes(std::span(&header_, 1))
                  .first(std::min<std::uint64_t>(size, sizeof header_)),
              0);
  if (header_.magic != tableMagic) refuse("damaged: it is not a table");
  source_->refuseIfNewer(id.fileName(), header_.version);
  if (size < std::max<std::uint64_t>(header_.fileSize, sizeof header_)) refuse("truncated");
  if (size != header_.fileSize || size < indexEnd() || header_.numberings > maxSymmetries ||
      hasValues() != (header_.numberings > 0)) {
    refuse("damaged: its size is wrong");
  }
  readNumberings();
  if (header_.rules != id.rules) refuse("a table of other rules");
  if (header_.sector != id.sector.bytes()) refuse("a table of another sector");
  if (header_.version == differenceFormat) {
    if (id.rules == id.rulesOfValues)
      refuse("damaged: its format is that of a move limit's tables");
    values_ = std::make_unique<Lazy<TableFile>>();
  }
  firstMovers_ = decltype(firstMovers_)((header_.blocks + entriesInPage - 1) / entriesInPage);
}

void TableFile::readNumberings() {
  std::vector<Numbering> numberings(header_.numberings);
  file_->read(std::as_writable_bytes(std::span(numberings)), sizeof header_);
  if (header_.checksum != headerChecksum(header_, numberings)) {
    refuse("damaged: its header fails the checksum");
  }
  std::vector<std::vector<Point>> images;
  for (const Numbering& numbering : numberings) {
    PointSet used = 0;
    for (const Point bit : images.emplace_back(numbering.begin(), numbering.begin() + id_.points))
      used |= bit < maxPoints ? only(bit) : 0;
    if (used != firstPoints(id_.points)) refuse("a table of another board");
  }
  if (hasValues()) numberings_ = sharedPermutations(images);
}

std::uint64_t TableFile::indexStart() const {
  return sizeof header_ + std::uint64_t{header_.numberings} * sizeof(Numbering);
}

std::uint64_t TableFile::indexEnd() const {
  return indexStart() + std::uint64_t{header_.blocks} * sizeof(BlockEntry);
}

void TableFile::readEntries(std::size_t first, std::span<BlockEntry> entries) const {
  file_->read(std::as_writable_bytes(entries), indexStart() + first * sizeof(BlockEntry));
}

PointSet TableFile::moverOf(std::size_t block) const {
  BlockEntry entry;
  readEntries(block, {&entry, 1});
  return entry.mover;
}

TableFile::Frame TableFile::frameOf(PointSet mover) const {
  const auto isBefore = [&](std::atomic<PointSet>& first) {
    if (first == 0) first = moverOf((&first - firstMovers_.data()) * entriesInPage);
    return first < mover;
  };
  const auto pagesBefore =
      std::ranges::partition_point(firstMovers_, isBefore) - firstMovers_.begin();
  // With the first of the next page, they hold the block's entry and the one before it.
  const std::size_t first = std::max<std::size_t>(pagesBefore, 1) * entriesInPage - entriesInPage;
  std::array<BlockEntry, entriesInPage + 1> room;
  const auto entries =
      std::span(room).first(std::min<std::size_t>(room.size(), header_.blocks - first));
  readEntries(first, entries);
  const auto found = std::ranges::find(entries, mover, &BlockEntry::mover);
  if (found == entries.end()) refuse("damaged: its index lacks a block");
  return {*found, found == entries.begin() ? indexEnd() : found[-1].end};
}

const Permutation& TableFile::numberingFor(PointSet mover) const {
  return leastBy(*numberings_, [mover](const Permutation& its) { return its.ofSet(mover); });
}

const TableFile& TableFile::values() const {
  return values_->get([&] {
    TableFile file(source_->parent(), id_.ofValues());
    if (file.header_.version != usualFormat || file.header_.blocks != header_.blocks)
      refuse("a table for another database");
    return file;
  });
}

void TableFile::readFrame(const Frame& place, std::vector<std::byte>& frame) const {
  const auto [mover, checksum, end] = place.entry;
  const std::uint64_t start = place.start;
  if (start >= end || end > header_.fileSize || end - start > longestFrame(id_.blockLength() + 1)) {
    refuse("damaged: its index is wrong");
  }
  frame.resize(end - start);
  file_->read(frame, start);
  if (id_.frameChecksum(mover, frame) != checksum) {
    refuse("damaged: a block fails its checksum");
  }
}

void TableFile::readBlock(PointSet mover, std::span<Score> scores) const {
  thread_local std::vector<std::byte> frame;
  const auto decode = [&](std::span<std::uint8_t> bytes, std::size_t fewest) {
    readFrame(frameOf(mover), frame);
    const std::size_t size = decompress(frame, bytes).value_or(0);
    if (size < fewest) refuse("damaged: a block cannot be decoded");
    std::ranges::fill(bytes.subspan(size), 0);  // zstd has used that room
  };
  if (!values_) {
    decode(scores, scores.size());
    return;
  }
  values().readBlock(mover, scores);
  thread_local std::vector<std::uint8_t> packed;
  packed.resize(scores.size() + 1);
  decode(packed, 1);
  unpackStretches(packed, scores);
}

DeepList TableFile::readDeepList() const {
  if (header_.version == 1) return {};
  TableFooter footer;
  const std::uint64_t end = header_.fileSize - sizeof footer;
  file_->read(std::as_writable_bytes(std::span(&footer, 1)), end);
  const bool fits = footer.deepEntries <= end / sizeof(DeepEntry);
  DeepList list(fits ? footer.deepEntries : 0);
  file_->read(std::as_writable_bytes(std::span(list)), end - list.size() * sizeof(DeepEntry));
  if (!fits || footer.checksum != deepChecksum(header_, list)) {
    refuse("damaged: its list of deep values fails the checksum");
  }
  return list;
}

void TableFile::verify() const {
  readDeepList();
  std::vector<std::byte> frame;
  std::vector<BlockEntry> entries(header_.blocks);
  readEntries(0, entries);
  for (std::uint64_t start = indexEnd(); const BlockEntry& entry : entries)
    readFrame({entry, std::exchange(start, entry.end)}, frame);
}

}  // namespace morris
