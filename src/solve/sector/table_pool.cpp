#include "solve/sector/table_pool.h"

#include <fcntl.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <stdexcept>

#include "base/files.h"

namespace morris {
namespace {

using Clock = std::chrono::steady_clock;

/// A file takes one writer at a time, so a table is spread over several.
constexpr std::size_t filesPerTable = 4;
constexpr std::size_t chunkBytes = 8 << 20;

Descriptor namelessFile(const std::filesystem::path& folder) {
  const PendingFile name(folder / "scratch");
  return {name.path(), O_RDWR};
}

}  // namespace

TablePool::TablePool(const Engine& engine, std::size_t slots, std::size_t slotBytes,
                     std::filesystem::path folder, std::map<Sector, std::set<std::size_t>> readers)
    : engine_(engine),
      slots_(slots),
      slotBytes_(slotBytes),
      folder_(std::move(folder)),
      readers_(std::move(readers)) {}

TablePool::Lease TablePool::create(int first, int second) {
  const auto isFree = [](const Slot& slot) { return slot.user.expired(); };
  if (std::ranges::none_of(slots_, isFree)) evictOne();
  Slot& slot = *std::ranges::find_if(slots_, isFree);
  if (!slot.memory) slot.memory = std::make_unique<Mapping>(slotBytes_);
  Lease table = std::make_shared<const Matrix>(Matrix{
      .shape = Shape(engine_.board, engine_.lanes, first, second), .bytes = slot.memory->data()});
  slot.user = table;
  return table;
}

void TablePool::keep(Sector sector, const Lease& table) {
  if (!readers_[sector].empty()) kept_[sector].table = table;
}

TablePool::Lease TablePool::find(Sector sector) {
  const auto found = kept_.find(sector);
  if (found == kept_.end()) return nullptr;
  Kept& kept = found->second;
  if (!kept.table) {
    kept.table = create(sector.mover, sector.waiting);
    transfer(*kept.table, kept.scratch, false);
  }
  return kept.table;
}

void TablePool::finishJob(std::size_t number) {
  const auto start = Clock::now();
  for (auto& [sector, jobs] : readers_) {
    if (jobs.erase(number) > 0 && jobs.empty()) kept_.erase(sector);
  }
  scratchTime_ += Clock::now() - start;
}

void TablePool::evictOne() {
  Kept* latest = nullptr;
  std::size_t latestUse = 0;
  std::uint64_t inScratch = 0;
  for (auto& [sector, kept] : kept_) {
    inScratch += kept.scratchBytes;
    const std::size_t nextUse = *readers_[sector].begin();
    if (kept.table.use_count() == 1 && nextUse >= latestUse) {
      latest = &kept;
      latestUse = nextUse;
    }
  }
  if (latest == nullptr) throw std::logic_error("all the solver's tables are in use");
  if (latest->scratch.empty()) {
    latest->scratchBytes = latest->table->shape.bytes();
    const std::size_t files = std::min(filesPerTable, latest->scratchBytes / chunkBytes + 1);
    while (latest->scratch.size() < files) latest->scratch.push_back(namelessFile(folder_));
    transfer(*latest->table, latest->scratch, true);
    peakScratchBytes_ = std::max(peakScratchBytes_, inScratch + latest->scratchBytes);
  }
  latest->table.reset();
}

void TablePool::transfer(const Matrix& table, const std::vector<Descriptor>& files, bool toFiles) {
  const auto start = Clock::now();
  const auto bytes = std::as_writable_bytes(std::span(table.bytes, table.shape.bytes()));
  const std::size_t share = bytes.size() / files.size();
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t index) {
    const auto part =
        bytes.subspan(index * share, index + 1 < files.size() ? share : std::dynamic_extent);
    for (std::size_t at = 0; at < part.size(); at += chunkBytes) {
      engine_.stopIfAsked();
      const auto chunk = part.subspan(at, std::min(chunkBytes, part.size() - at));
      toFiles ? files[index].write(chunk, at) : files[index].read(chunk, at);
    }
  });
  scratchTime_ += Clock::now() - start;
}

}  // namespace morris
