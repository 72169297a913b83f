#include "solve/sector/running/table_pool.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/pages.h"
#include "base/stopwatch.h"

namespace morris {

TablePool::TablePool(const Layout& layout, bool hasMarks, std::size_t slots, std::size_t slotBytes,
                     Readers readers, ScratchFile& scratch, SolveReport& report)
    : layout_(layout),
      hasMarks_(hasMarks),
      scratch_(scratch),
      report_(report),
      slots_(slots),
      slotBytes_(roundedUp(slotBytes, Descriptor::pageBytes)),
      readers_(std::move(readers)) {}

// Of all places, it takes the first whose tenants are not needed for longest. Fewer tables are in
// use than there are slots, so one slot can always be cleared.
TablePool::Place TablePool::makeRoom(std::size_t bytes) {
  constexpr std::ptrdiff_t never = PTRDIFF_MAX;
  Place best = {};
  std::ptrdiff_t bestUse = -1;
  const auto consider = [&](Place place) {
    if (place.start + bytes > slotBytes_) return;
    std::ptrdiff_t use = never;
    for (const Matrix* table : tenantsAt(place, bytes)) use = std::min(use, nextUse(table));
    if (use > bestUse) best = place;
    bestUse = std::max(bestUse, use);
  };
  for (Slot& slot : slots_) {
    if (bestUse == never) break;
    std::erase_if(slot.tenants, [](const auto& tenant) { return tenant.second.expired(); });
    consider({&slot, 0});
    for (const auto& [start, table] : slot.tenants) {
      consider({&slot, start + table.lock()->room.size()});
    }
  }
  if (best.slot == nullptr) throw std::logic_error("all the solver's tables are in use");
  for (const Matrix* table : tenantsAt(best, bytes)) evict(kept_.at(table->key()));
  if (!best.slot->memory) best.slot->memory = freshPages(slotBytes_);
  return best;
}

// A place starts where a tenant ends, so none reaches into it from before.
std::vector<const Matrix*> TablePool::tenantsAt(Place place, std::size_t bytes) {
  const auto& tenants = place.slot->tenants;
  std::vector<const Matrix*> found;
  for (auto next = tenants.lower_bound(place.start);
       next != tenants.lower_bound(place.start + bytes); ++next) {
    found.push_back(next->second.lock().get());
  }
  return found;
}

std::ptrdiff_t TablePool::nextUse(const Matrix* table) const {
  const auto kept = kept_.find(table->key());
  if (kept == kept_.end() || kept->second.table.get() != table ||
      kept->second.table.use_count() > 1)
    return -1;
  if (kept->second.isAside) return 0;
  return static_cast<std::ptrdiff_t>(*readers_.at(table->key()).begin());
}

void TablePool::keep(const Lease& table, Reload reload) {
  if (!isWanted(table->key())) return;
  kept_[table->key()] = {.table = table, .reload = std::move(reload), .hasMarks = hasMarks_};
}

TablePool::Lease TablePool::find(TableKey key) {
  const auto found = kept_.find(key);
  if (found == kept_.end()) return nullptr;
  Kept& kept = found->second;
  if (!kept.table) {
    kept.table = create<SolvedTable>(key);
    const Stopwatch watch(report_.scratchSeconds);
    if (kept.reload) kept.reload(*kept.table);
    if (kept.copy) kept.copy->readInto(kept.spilt());
  }
  return kept.table;
}

void TablePool::putAside(Lease table) {
  const TableKey key = table->key();
  kept_[key] = {.table = std::move(table), .isAside = true};
}

TablePool::Lease TablePool::takeBack(TableKey key) {
  Lease table = find(key);
  kept_.erase(key);
  return table;
}

void TablePool::finishJob(std::size_t number) {
  const Stopwatch watch(report_.scratchSeconds);
  for (auto& [key, jobs] : readers_) {
    if (jobs.erase(number) > 0 && jobs.empty()) kept_.erase(key);
  }
  if (hasSpilt_) writeAhead();
}

void TablePool::evict(Kept& kept) {
  const Stopwatch watch(report_.scratchSeconds);
  if (kept.isOnlyInMemory()) startWriting(kept);
  if (kept.copy) kept.copy->finish();
  kept.table.reset();
}

// Once the slots have run out and are nearly full again, the tables needed last will soon have to
// go.
void TablePool::writeAhead() {
  std::vector<Kept*> inMemory;
  for (auto& [key, kept] : kept_) {
    if (kept.table) inMemory.push_back(&kept);
  }
  std::ranges::sort(inMemory, {}, [&](const Kept* kept) { return nextUse(kept->table.get()); });
  std::size_t bytes = 0;
  for (Kept* kept : inMemory) {
    bytes += kept->table->room.size();
    if (bytes + (hasMarks_ ? 5 : 3) * slotBytes_ > slots_.size() * slotBytes_ &&
        kept->isOnlyInMemory())
      startWriting(*kept);
  }
}

void TablePool::startWriting(Kept& kept) {
  hasSpilt_ = true;
  kept.copy = std::make_unique<ScratchFile::Copy>(scratch_, kept.spilt());
}

}  // namespace morris
