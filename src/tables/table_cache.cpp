#include "tables/table_cache.h"

#include <algorithm>

#include "base/error.h"

namespace morris {

TableCache::TableCache(TableSet tables, SharedSource source, std::size_t bytes)
    : set_(std::move(tables)),
      source_(std::move(source)),
      turns_(turnsOf(set_.rules)),
      sectors_(sectorsOf(turns_)),
      id_(set_, {}),
      mostMen_(set_.rules.mostMen()),
      entries_(sectors_.size()),
      slots_(slotOf({mostMen_, mostMen_, mostMen_, mostMen_}) + 1),
      blocks_(bytes) {
  for (std::uint32_t count = 0; const Sector sector : sectors_) slots_[slotOf(sector)] = ++count;
}

std::size_t TableCache::slotOf(Sector sector) const {
  const std::size_t base = mostMen_ + 1;
  return ((sector.mover * base + sector.waiting) * base + sector.moverHand) * base +
         sector.waitingHand;
}

TableCache::Entry* TableCache::entryOf(Sector sector) {
  const auto [least, most] =
      std::minmax({sector.mover, sector.waiting, sector.moverHand, sector.waitingHand});
  const std::uint32_t slot = least >= 0 && most <= mostMen_ ? slots_[slotOf(sector)] : 0;
  return slot == 0 ? nullptr : &entries_[slot - 1];
}

TableFile TableCache::open(Sector sector) const {
  if (!turns_.contains(sector)) throw InputError("the game has no sector " + sector.name());
  TableId id = id_;
  id.sector = sector;
  return {source_, id};
}

const TableFile* TableCache::values(Sector sector) {
  Entry* entry = entryOf(sector);
  if (entry == nullptr) return nullptr;
  if (!entry->isKnown) {
    const std::scoped_lock lock(opening_);
    if (!entry->isKnown) {
      TableFile file = open(sector);
      if (file.hasValues()) entry->file = std::make_unique<TableFile>(std::move(file));
      entry->isKnown = true;
    }
  }
  return entry->file.get();
}

std::optional<Value> TableCache::lookUp(const Position& position, Reader& reader) {
  const Sector sector = Sector::of(position);
  const TableFile* table = values(sector);
  if (table == nullptr) return std::nullopt;
  if (table != reader.table_ || position.mover != reader.mover_) {
    turnTo(*table, position.mover, reader);
  }
  const bool isSecondSide = id_.sides == 2 && position.toMove == Colour::black;
  const std::size_t first = isSecondSide ? table->blockLength() / 2 : 0;
  const Score score =
      reader.scores_
          .get()[first + rankAmong(reader.numbering_->ofSet(position.waiting), reader.free_)];
  if (score == leftOutScore) return std::nullopt;
  if (!isDeep(score)) return valueOf(score);
  const DeepEntry* deep = findDeep(
      deepList(*table, sector),
      {.side = isSecondSide ? 1U : 0U, .mover = position.mover, .waiting = position.waiting});
  return deep != nullptr ? deep->value() : valueOf(score);
}

const DeepList& TableCache::deepList(const TableFile& table, Sector sector) {
  const std::scoped_lock lock(opening_);
  std::optional<DeepList>& list = entryOf(sector)->deep;
  if (!list) list = table.readDeepList();
  return *list;
}

void TableCache::turnTo(const TableFile& table, PointSet mover, Reader& reader) {
  const Permutation& numbering = table.numberingFor(mover);
  const PointSet set = numbering.ofSet(mover);
  reader.scores_ = blocks_.find(table, set);
  reader.table_ = &table;
  reader.mover_ = mover;
  reader.numbering_ = &numbering;
  reader.free_ = ~set;
}

}  // namespace morris
