#include "solve/sector/running/workload.h"

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <algorithm>
#include <cmath>

#include "base/pages.h"
#include "base/text.h"
#include "game/bans.h"
#include "solve/graph_tables.h"
#include "solve/sector/bans/ban_table.h"
#include "solve/sector/running/table_pool.h"
#include "system/machine.h"

namespace morris {
namespace {

/// Below this, starting threads takes longer than the solve.
constexpr std::uint64_t fewestEntriesForThreads = 200'000;

constexpr std::uint64_t diskBlock = 4096;
/// What zstd adds to a block that it cannot shorten, apart from three bytes in 128 kB.
constexpr std::uint64_t frameBytes = 24;
constexpr double mostBytesPerEntry = 1.0001;

constexpr std::uint64_t defaultMemory = 8'000'000'000;
constexpr std::uint64_t fixedBytes = 20'000'000;
constexpr std::uint64_t bytesForRowSetAndPoint = 64;  ///< ranks and move plans
constexpr std::uint64_t bytesForCycleRow = 66;        ///< what each side knows of its changes
constexpr std::uint64_t mostBytesForThread = 32'000'000;

// Fitted to solves of the shipped games and of random boards; see docs/performance.md.
constexpr double secondsForCycleByte = 10e-9;
constexpr double secondsForCycleRowMove = 8e-9;
constexpr double secondsForOnePassByte = 2e-9;
constexpr double secondsForReadByte = 4e-9;
constexpr double secondsForBanByte = 42e-9;
constexpr double secondsForProgramByte = 4e-9;
/// What the move limit adds to the time of a sector with steps, and of one without.
constexpr double shareOfStretches = 0.4;
constexpr double shareOfLastPlies = 0.5;

}  // namespace

Workload::Workload(const TableSet& tables, const SolveOptions& options)
    : kernels(kernelsNamed(options.vectorPath)),
      board(tables.rules.board),
      lanes(board, kernels.vector),
      parts_(mapped(tables.withValues(), [](const TableSet& its) { return Part{its}; })) {
  for (int men = 0; men <= rules().mostMen(); ++men) {
    classes_.push_back(board.classes(rules().board.points(), men));
  }
  const auto makeRoom = [&](int first, int second) {
    const Shape& shape =
        shapes_.try_emplace({first, second}, board, lanes, first, second).first->second;
    slotBytes_ = std::max<std::uint64_t>(slotBytes_, SolvedTable::roomFor(shape, hasLimit()));
  };
  for (const Sector sector : sectorsOf(rules())) {
    for (Part& part : parts_) part.missing.insert(sector);
    entries_ +=
        classes_[sector.waiting] * choose(rules().board.size() - sector.waiting, sector.mover);
    makeRoom(sector.mover, sector.waiting);
    if (canStep(rules(), sector)) makeRoom(sector.waiting, sector.mover);  // for its seeds
  }
  storesAll_ = entries_ <= options.storeAllUpTo || ruleBeyondSectors(rules());
  if (hasLimit() && !storesAll_) parts_.back().format = differenceFormat;
  jobs_ = scheduleJobs(rules(), parts_.front().missing, {});
  memory_ = memoryToKeepTo(options);
  savesDisk_ = mostWaiting().bytes > 2 * memory_;
}

std::uint64_t Workload::memoryToKeepTo(const SolveOptions& options) {
  const std::uint64_t available = availableMemory();
  return options.memory ? std::min(*options.memory, available / 10 * 9)
                        : std::min(defaultMemory, available / 3 * 2);
}

void Workload::skip(const std::vector<OnDisk>& onDisk) {
  std::set<Sector> missing;
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    Part& part = parts_[index];
    part.onDisk = onDisk[index];
    for (const auto& [sector, storage] : part.onDisk) {
      if (storage != Storage::counts || storageOf(sector) == storage) part.missing.erase(sector);
    }
    missing.insert(part.missing.begin(), part.missing.end());
    part.onDisk = usable(part.onDisk);
  }
  // Differences cannot be read without their values.
  for (const Sector sector : parts_.front().missing) parts_.back().onDisk.erase(sector);
  OnDisk inAll;
  for (const auto& [sector, storage] : onDisk.front()) {
    if (holds(onDisk.back(), sector, storage)) inAll[sector] = storage;
  }
  jobs_ = scheduleJobs(rules(), missing, usable(inAll));
}

void Workload::skipValues() {
  std::vector<OnDisk> onDisk(parts_.size());
  for (const Sector sector : sectorsOf(rules())) onDisk.front()[sector] = storageOf(sector);
  skip(onDisk);
}

void Workload::leaveValuesAlone() {
  parts_.front().missing.clear();
  parts_.back().format = usualFormat;
}

void Workload::onlyVisit(const std::set<Sector>& sectors, const OnDisk& onDisk) {
  parts_.front().missing.clear();
  parts_.front().onDisk = usable(onDisk);
  jobs_ = scheduleJobs(rules(), sectors, parts_.front().onDisk);
}

OnDisk Workload::usable(OnDisk onDisk) const {
  if (!rules().hasBans()) return onDisk;
  std::erase_if(onDisk, [&](const auto& entry) {
    return canStep(rules(), entry.first) || withWaitingBans_.contains(entry.first);
  });
  return onDisk;
}

std::uint64_t Workload::banBytesOf(Sector sector) const {
  const std::uint64_t waiting = withWaitingBans_.contains(sector)
                                    ? barredArrangements(rules(), sector.after(Action::step))
                                    : 0;
  return (barredArrangements(rules(), sector) + waiting * sizeof(BarredWaiting)) /
         board.symmetries.size();
}

// Those of a job's sectors, and those that one of them reads.
std::uint64_t Workload::memoryForBans() const {
  if (!rules().hasBans()) return 0;
  std::uint64_t most = 0;
  for (const Job& job : jobs_) {
    std::uint64_t bytes = 0;
    for (const Sector sector : job.outputs) bytes += banBytesOf(sector);
    for (const Sector sector : job.inputs) bytes += banBytesOf(sector);
    most = std::max(most, bytes);
  }
  return most;
}

bool Workload::isReloaded(Sector sector) const {
  const Part& values = parts_.front();
  return savesDisk_ &&
         (values.missing.contains(sector) ? storageOf(sector) == Storage::whole
                                          : holds(values.onDisk, sector, Storage::whole));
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
  for (const Part& part : parts_) seconds += secondsOf(job, part);
  return seconds;
}

double Workload::secondsOf(const Job& job, const Part& part) const {
  const bool takesPasses = methodFor(rules(), job.sector, part.onDisk) == Method::cycle;
  double seconds = 0;
  for (const Sector sector : job.outputs) {
    const Shape& shape = shapeOf(sector);
    const auto bytes = static_cast<double>(shape.bytes());
    const double rowMoves = static_cast<double>(shape.rows()) * meanMoves(rules(), sector);
    seconds += takesPasses ? bytes * secondsForCycleByte + rowMoves * secondsForCycleRowMove
                           : bytes * secondsForOnePassByte;
  }
  if (part.tables.holdsStretches())
    seconds *= canStep(rules(), job.sector) ? shareOfStretches : shareOfLastPlies;
  for (const Sector sector : rules().hasBans() ? job.outputs : std::vector<Sector>())
    seconds += static_cast<double>(banBytesOf(sector)) * secondsForBanByte;
  for (const Sector sector : job.inputs) {
    if (!holds(part.onDisk, sector, Storage::whole)) continue;
    seconds += static_cast<double>(shapeOf(sector).bytes()) * secondsForReadByte;
  }
  return seconds;
}

std::uint64_t Workload::fileBytes(Sector sector, double bytesPerEntry) const {
  const std::uint64_t blocks = storageOf(sector) == Storage::counts ? 0 : classes_[sector.mover];
  TableId id = id_;
  id.sector = sector;
  const auto blockLength = static_cast<double>(id.blockLength());
  const auto blockBytes =
      static_cast<std::uint64_t>(blockLength * bytesPerEntry) + 1 + frameBytes + sizeof(BlockEntry);
  return roundedUp(sizeof(TableHeader) + board.numberings.size() * sizeof(Numbering) +
                       blocks * blockBytes + sizeof(TableFooter),
                   diskBlock);
}

// A job's values wait too while their stretches are worked out, and have no file yet.
Workload::Waiting Workload::withValuesAside(Waiting waiting, const std::set<Sector>& counted,
                                            const Job& job) const {
  for (const Sector sector : job.outputs) {
    const std::uint64_t bytes = roundedUp(roomOf(sector), ScratchFile::chunkBytes);
    const bool isNew = !counted.contains(sector);
    waiting.tables += isNew ? 1 : 0;
    waiting.bytes += isNew ? bytes : 0;
    if (isNew || isReloaded(sector)) waiting.scratchBytes += bytes;
  }
  return waiting;
}

Workload::Waiting Workload::mostWaiting() const {
  const auto readers = readersOf(jobs_);
  std::set<Sector> waiting;
  Waiting now;
  Waiting most;
  const auto note = [&](const Waiting& these) {
    most = {std::max(most.tables, these.tables), std::max(most.bytes, these.bytes),
            std::max(most.scratchBytes, these.scratchBytes),
            std::max(most.banBytes, these.banBytes)};
  };
  const auto count = [&](Sector sector, int sign) {
    const std::uint64_t bytes = sign * roundedUp(roomOf(sector), ScratchFile::chunkBytes);
    const std::uint64_t marks =
        sign * roundedUp(roomOf(sector) - shapeOf(sector).bytes(), ScratchFile::chunkBytes);
    now = {waiting.size(), now.bytes + bytes,
           now.scratchBytes + (isReloaded(sector) ? marks : bytes),
           now.banBytes + sign * banBytesOf(sector) * parts_.size()};
    note(now);
  };
  for (std::size_t number = 0; number < jobs_.size(); ++number) {
    for (const auto& sectors : {jobs_[number].inputs, jobs_[number].outputs}) {
      for (const Sector sector : sectors) {
        if (readers.contains(sector) && waiting.insert(sector).second) count(sector, 1);
      }
    }
    if (hasLimit() && canStep(rules(), jobs_[number].sector))
      note(withValuesAside(now, waiting, jobs_[number]));
    for (const Sector sector : jobs_[number].inputs) {
      if (*readers.at(sector).rbegin() == number && waiting.erase(sector) > 0) count(sector, -1);
    }
  }
  return most;
}

std::uint64_t Workload::slotsFor(Waiting waiting) const {
  const std::uint64_t fewest = TablePool::fewestSlots(rules());
  const std::uint64_t forTables = memory_ - std::min(memory_, memoryBesideTables());
  // Slots that are shared stay more than half full.
  const std::uint64_t wanted = std::max<std::uint64_t>(
      std::min(waiting.tables, 2 * waiting.bytes / slotBytes_ + 1), hasLimit() ? 2 : 0);
  return std::clamp(forTables / roundedUp(slotBytes_, hugePageBytes), fewest, fewest + wanted);
}

/// The lane programs grow with the arrangements of the lane points and with the lines, but only
/// those that some row needs are compiled.
std::uint64_t Workload::programBytes() const {
  const auto arrangements = static_cast<std::uint64_t>(std::pow(3, board.laneCount));
  return std::min(arrangements * board.lines.all().size() * 1500, entries_ * 30);
}

std::uint64_t Workload::memoryBesideTables() const {
  std::uint64_t rowSets = 0;
  for (int onRows = 0; onRows <= rules().mostMen(); ++onRows)
    rowSets += choose(board.rowCount, onRows);
  std::uint64_t mostRows = 0;
  for (const Job& job : jobs_)
    mostRows = std::max<std::uint64_t>(mostRows, shapeOf(job.sector).rows());
  return fixedBytes + programBytes() + memoryForBans() +
         rowSets * board.rowCount * bytesForRowSetAndPoint + mostRows * bytesForCycleRow +
         threads() * std::min(slotBytes_, mostBytesForThread);
}

// Crowded boards have fewer draws, and wins of more lengths. Stretches are shorter than those.
double Workload::likelyBytesPerEntry(const Part& part, Sector sector) const {
  const double crowding = std::min(2.0 * rules().mostMen() / rules().board.size(), 1.0);
  if (!part.tables.holdsStretches()) return 0.4 * crowding;
  if (part.format != differenceFormat) return 0.18 * crowding;
  return canStep(rules(), sector) ? 0.15 * crowding : 0;
}

SolveCost Workload::cost() const {
  const Waiting waiting = mostWaiting();
  const std::uint64_t slots = slotsFor(waiting);
  SolveCost cost{.entries = entries_,
                 .memory = slots * roundedUp(slotBytes_, hugePageBytes) + memoryBesideTables()};
  for (const Part& part : parts_) {
    for (const Sector sector : part.missing) {
      cost.database += fileBytes(sector, mostBytesPerEntry);
      cost.likelyDatabase += fileBytes(sector, likelyBytesPerEntry(part, sector));
    }
  }
  if (ruleBeyondSectors(rules())) {
    const SolveCost graph = graphTablesCost(rules());
    cost.memory = fixedBytes + graph.memory;
    cost.likelySeconds = cost.likelyCoreSeconds =
        graph.likelySeconds * static_cast<double>(std::ranges::count_if(
                                  parts_, [](const Part& part) { return !part.missing.empty(); }));
    cost.disk = cost.database;
    cost.likelyDisk = cost.likelyDatabase;
    return cost;
  }
  const std::uint64_t spareSlots = slots - TablePool::fewestSlots(rules());
  const std::uint64_t scratch = waiting.tables > spareSlots ? waiting.scratchBytes : 0;
  cost.disk = cost.database + waiting.banBytes + scratch;
  cost.likelyDisk =
      cost.likelyDatabase + waiting.banBytes + scratch - std::min(scratch, spareSlots * slotBytes_);
  cost.likelyCoreSeconds = static_cast<double>(programBytes()) * secondsForProgramByte;
  for (const Job& job : jobs_) cost.likelyCoreSeconds += secondsOf(job);
  cost.likelySeconds = cost.likelyCoreSeconds * kernels.slowness / threads();
  return cost;
}

}  // namespace morris
