#include "solve/sector/running/workload.h"

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/machine.h"
#include "solve/graph/graph_tables.h"
#include "solve/sector/running/table_pool.h"
#include "store/table_format.h"

namespace morris {
namespace {

/// Below this, starting threads takes longer than the solve.
constexpr std::uint64_t fewestEntriesForThreads = 200'000;

constexpr std::uint64_t diskBlock = 4096;
/// What zstd adds to a block that it cannot shorten, apart from three bytes in 128 kB.
constexpr std::uint64_t frameBytes = 24;
constexpr double mostBytesPerEntry = 1.0001;

constexpr std::uint64_t hugePage = 2 << 20;
constexpr std::uint64_t fixedBytes = 20'000'000;
constexpr std::uint64_t bytesForRowSetAndPoint = 64;  ///< ranks and move plans
constexpr std::uint64_t bytesForCycleRow = 10;        ///< what each side knows of its changes
constexpr std::uint64_t mostBytesForThread = 32'000'000;

// Fitted to solves of the shipped games and of random boards; see docs/performance.md.
constexpr double secondsForCycleByte = 21e-9;
constexpr double secondsForCycleRowMove = 15e-9;
constexpr double secondsForOnePassByte = 1.5e-9;
constexpr double secondsForProgramByte = 2e-9;

std::uint64_t roundedUp(std::uint64_t bytes, std::uint64_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

Workload::Workload(const Rules& rules, const SolveOptions& options)
    : kernels(kernelsNamed(options.vectorPath)),
      board(rules.board),
      lanes(board, kernels.vectorBytes),
      rules_(rules) {
  for (int men = 0; men <= rules.mostMen(); ++men) {
    classes_.push_back(board.classes(rules.board.points(), men));
  }
  const auto makeRoom = [&](int first, int second) {
    const Shape& shape =
        shapes_.try_emplace({first, second}, board, lanes, first, second).first->second;
    slotBytes_ = std::max<std::uint64_t>(slotBytes_, shape.bytes());
  };
  for (const Sector sector : sectorsOf(rules)) {
    missing_.insert(sector);
    entries_ +=
        classes_[sector.waiting] * choose(rules.board.size() - sector.waiting, sector.mover);
    makeRoom(sector.mover, sector.waiting);
    if (canStep(rules, sector)) makeRoom(sector.waiting, sector.mover);  // for its seeds
  }
  storesAll_ = entries_ <= options.storeAllUpTo || ruleBeyondSectors(rules);
  slots_ = TablePool::fewestSlots(rules) +
           std::min<std::uint64_t>(options.spareMemory / slotBytes_, missing_.size());
  jobs_ = scheduleJobs(rules_, missing_, {});
}

void Workload::skip(const std::set<Sector>& done, const std::set<Sector>& readable) {
  for (const Sector sector : done) missing_.erase(sector);
  jobs_ = scheduleJobs(rules_, missing_, readable);
}

int Workload::threads() const {
  if (entries_ < fewestEntriesForThreads) return 1;
  using tbb::global_control;
  const auto allowed =
      static_cast<int>(global_control::active_value(global_control::max_allowed_parallelism));
  return std::min({allowed, tbb::info::default_concurrency(), containerCores().value_or(allowed)});
}

double Workload::secondsOf(const Job& job) const {
  double seconds = 0;
  for (const Sector sector : job.outputs) {
    const Shape& shape = shapeOf(sector);
    const auto bytes = static_cast<double>(shape.bytes());
    const double rowMoves = static_cast<double>(shape.rows()) * meanMoves(rules_, sector);
    seconds += job.isCycle ? bytes * secondsForCycleByte + rowMoves * secondsForCycleRowMove
                           : bytes * secondsForOnePassByte;
  }
  return seconds;
}

std::uint64_t Workload::fileBytes(Sector sector, double bytesPerEntry) const {
  const std::uint64_t blocks = storesValues(sector) ? classes_[sector.mover] : 0;
  const auto blockLength =
      static_cast<double>(sides_ * choose(rules_.board.size() - sector.mover, sector.waiting));
  const auto blockBytes =
      static_cast<std::uint64_t>(blockLength * bytesPerEntry) + frameBytes + sizeof(BlockEntry);
  return roundedUp(
      sizeof(TableHeader) + board.numberings.size() * sizeof(Numbering) + blocks * blockBytes,
      diskBlock);
}

/// The most tables, and bytes of scratch, that wait at one time for a later job.
std::pair<std::uint64_t, std::uint64_t> Workload::mostWaiting() const {
  const auto readers = readersOf(jobs_);
  const auto bytesOf = [&](Sector sector) {
    return roundedUp(shapeOf(sector).bytes(), TablePool::chunkBytes);
  };
  std::set<Sector> waiting;
  std::uint64_t bytes = 0;
  std::pair<std::uint64_t, std::uint64_t> most;
  for (std::size_t number = 0; number < jobs_.size(); ++number) {
    for (const auto& sectors : {jobs_[number].inputs, jobs_[number].outputs}) {
      for (const Sector sector : sectors) {
        if (readers.contains(sector) && waiting.insert(sector).second) bytes += bytesOf(sector);
      }
    }
    most = {std::max<std::uint64_t>(most.first, waiting.size()), std::max(most.second, bytes)};
    for (const Sector sector : jobs_[number].inputs) {
      if (*readers.at(sector).rbegin() == number && waiting.erase(sector) > 0)
        bytes -= bytesOf(sector);
    }
  }
  return most;
}

/// The lane programs grow with the arrangements of the lane points and with the lines, but only
/// those that some row needs are compiled.
std::uint64_t Workload::programBytes() const {
  const auto arrangements = static_cast<std::uint64_t>(std::pow(3, board.laneCount));
  return std::min(arrangements * board.lines.size() * 1500, entries_ * 30);
}

std::uint64_t Workload::memoryBesideTables() const {
  std::uint64_t rowSets = 0;
  for (int onRows = 0; onRows <= rules_.mostMen(); ++onRows)
    rowSets += choose(board.rowCount, onRows);
  std::uint64_t mostRows = 0;
  for (const Sector sector : missing_)
    mostRows = std::max<std::uint64_t>(mostRows, shapeOf(sector).rows());
  return fixedBytes + programBytes() + rowSets * board.rowCount * bytesForRowSetAndPoint +
         mostRows * bytesForCycleRow + threads() * std::min(slotBytes_, mostBytesForThread);
}

SolveCost Workload::cost() const {
  const auto [tables, scratch] = mostWaiting();
  const std::uint64_t used = tables + TablePool::fewestSlots(rules_);
  SolveCost cost{
      .entries = entries_,
      .memory = std::min(slots_, used) * roundedUp(slotBytes_, hugePage) + memoryBesideTables()};
  // Crowded boards have fewer draws, and wins of more lengths.
  const double likelyBytesPerEntry =
      std::min(2.0 * rules_.mostMen() / rules_.board.size(), 1.0) / 2;
  for (const Sector sector : missing_) {
    cost.database += fileBytes(sector, mostBytesPerEntry);
    cost.likelyDatabase += fileBytes(sector, likelyBytesPerEntry);
  }
  if (ruleBeyondSectors(rules_)) {
    const SolveCost graph = graphTablesCost(rules_);
    cost.memory = fixedBytes + graph.memory;
    cost.likelySeconds = cost.likelyCoreSeconds = graph.likelySeconds;
    cost.disk = cost.database;
    cost.likelyDisk = cost.likelyDatabase;
    return cost;
  }
  cost.disk = cost.database + (used > slots_ ? scratch : 0);
  cost.likelyDisk = cost.likelyDatabase + (cost.disk - cost.database);
  cost.likelyCoreSeconds = static_cast<double>(programBytes()) * secondsForProgramByte;
  for (const Job& job : jobs_) cost.likelyCoreSeconds += secondsOf(job);
  cost.likelySeconds = cost.likelyCoreSeconds * kernels.slowness / threads();
  return cost;
}

}  // namespace morris
