#include "tables/block_cache.h"

#include <algorithm>

namespace morris {
namespace {

// Most blocks have up to 32 kB, but where one side has very few men a single one can fill a shelf.
constexpr std::size_t shelfBytes = 625'000;
/// Small blocks count for so much, which keeps a shelf short.
constexpr std::size_t leastCharge = shelfBytes / 128;

}  // namespace

BlockCache::BlockCache(std::size_t bytes)
    : shelves_(std::max<std::size_t>(bytes / shelfBytes, 1)) {}

void BlockCache::Shelf::makeRoomFor(std::size_t charge) {
  while (!blocks.empty() && charged + charge > shelfBytes) {
    const auto oldest = std::ranges::min_element(blocks, {}, &Block::lastUse);
    charged -= oldest->charge;
    keys[oldest - blocks.begin()] = keys.back();
    std::swap(*oldest, blocks.back());
    keys.pop_back();
    blocks.pop_back();
  }
}

BlockCache::Scores BlockCache::find(const TableFile& table, PointSet mover) {
  const std::uint64_t key =
      std::uint64_t{mover} << 32 | std::bit_cast<std::uint32_t>(table.header().sector);
  const std::uint64_t hash = key * 0x9e3779b97f4a7c15 >> 32;
  Shelf& shelf = shelves_[hash * shelves_.size() >> 32];
  const std::scoped_lock lock(shelf.mutex);
  if (const auto found = std::ranges::find(shelf.keys, key); found != shelf.keys.end()) {
    Block& block = shelf.blocks[found - shelf.keys.begin()];
    block.lastUse = ++shelf.uses;
    return block.scores;
  }
  const std::size_t length = table.blockLength();
  const std::size_t charge = std::max(length, leastCharge);
  shelf.makeRoomFor(charge);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): see Scores
  auto scores = std::make_shared_for_overwrite<Score[]>(length);
  table.readBlock(mover, {scores.get(), length});
  shelf.blocks.push_back({.scores = scores, .charge = charge, .lastUse = ++shelf.uses});
  shelf.keys.push_back(key);
  shelf.charged += charge;
  return scores;
}

}  // namespace morris
