#include "store/table_cache.h"

#include <algorithm>

#include "base/error.h"

namespace morris {
namespace {

// 80 MB in all. Most blocks have up to 32 kB, but where one side has very few men a single one can
// fill a shelf.
constexpr int shelfBits = 7;
constexpr std::size_t shelfBytes = 625'000;
constexpr std::size_t shelfBlocks = 32;
/// Lasker Morris has thousands of tables, and some systems let a process open only 256 files.
constexpr std::size_t mostFilesKeptOpen = 64;

}  // namespace

TableCache::TableCache(const Rules& rules, std::filesystem::path folder)
    : folder_(std::move(folder)),
      turns_(turnsOf(rules)),
      sectors_(sectorsOf(turns_)),
      id_(rules, {}),
      holdsStretches_(rules.tableLimit),
      shelves_(1 << shelfBits) {
  for (const Sector sector : sectors_) entries_.try_emplace(sector);
}

TableFile TableCache::open(Sector sector) const {
  if (!entries_.contains(sector)) throw InputError("the game has no sector " + sector.name());
  TableId id = id_;
  id.sector = sector;
  return {folder_, id};
}

const TableFile* TableCache::values(Sector sector) {
  const auto found = entries_.find(sector);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (!entry.isKnown) {
    const std::scoped_lock lock(opening_);
    if (!entry.isKnown) {
      TableFile file = open(sector);
      if (file.hasValues() && ++opened_ > mostFilesKeptOpen) file.letGo();
      if (file.hasValues()) entry.file = std::make_unique<TableFile>(std::move(file));
      entry.isKnown = true;
    }
  }
  return entry.file.get();
}

std::optional<Value> TableCache::lookUp(const TableFile& table, const Position& position) {
  const bool isSecondSide = id_.sides == 2 && position.toMove == Colour::black;
  const Score score = scoreIn(table, position, isSecondSide);
  if (score == leftOutScore) return std::nullopt;
  if (!isDeep(score)) return fromStoredForm(valueOf(score), holdsStretches_);
  const DeepEntry* deep = findDeep(
      deepList(table, Sector::of(position)),
      {.side = isSecondSide ? 1U : 0U, .mover = position.mover, .waiting = position.waiting});
  return fromStoredForm(deep != nullptr ? deep->value() : valueOf(score), holdsStretches_);
}

const DeepList& TableCache::deepList(const TableFile& table, Sector sector) {
  const std::scoped_lock lock(opening_);
  std::optional<DeepList>& list = entries_.at(sector).deep;
  if (!list) list = table.readDeepList();
  return *list;
}

const TableCache::Block& TableCache::Shelf::find(const TableFile& table, PointSet mover) {
  const auto found = std::ranges::find_if(
      blocks, [&](const Block& block) { return block.table == &table && block.mover == mover; });
  if (found != blocks.end()) {
    std::rotate(blocks.begin(), found, found + 1);
    return blocks.front();
  }
  std::size_t bytes = table.blockLength();
  const auto tooMany = std::ranges::find_if(blocks, [&](const Block& block) {
    return (bytes += std::max(block.scores.size(), shelfBytes / shelfBlocks)) > shelfBytes;
  });
  blocks.erase(tooMany, blocks.end());
  Block block = {.table = &table, .mover = mover};
  table.readBlock(mover, block.scores);
  return *blocks.insert(blocks.begin(), std::move(block));
}

Score TableCache::scoreIn(const TableFile& table, const Position& position, bool isSecondSide) {
  const Permutation& numbering = table.numberingFor(position.mover);
  const PointSet mover = numbering.ofSet(position.mover);
  const std::uint64_t key =
      std::uint64_t{mover} << 32 | std::bit_cast<std::uint32_t>(table.header().sector);
  Shelf& shelf = shelves_[key * 0x9e3779b97f4a7c15 >> (64 - shelfBits)];
  const std::scoped_lock lock(shelf.mutex);
  const Block& block = shelf.find(table, mover);
  return block.scores[(isSecondSide ? block.scores.size() / 2 : 0) +
                      rankAmong(numbering.ofSet(position.waiting), ~mover)];
}

}  // namespace morris
