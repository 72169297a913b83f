#include "solve/sector_solver.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/machine.h"
#include "base/text.h"
#include "solve/sector/job_runner.h"
#include "store/manifest.h"
#include "store/table_file.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

/// Below this, starting threads takes longer than the solve.
constexpr std::uint64_t fewestEntriesForThreads = 200'000;

/// A row takes about as long to set up as so many of its bytes take to work out.
constexpr std::uint64_t bytesWorthOfRow = 200;

const Kernels& kernelsNamed(const std::string& name) {
  for (const Kernels* kernels : availableKernels()) {
    if (name.empty() || kernels->name == name) return *kernels;
  }
  throw InputError(fmt::format("this processor runs the vector paths {}, not {}",
                               listed(vectorPaths(), "and"), quote(name)));
}

class SectorSolver {
 public:
  SectorSolver(const Rules& rules, const SolveOptions& options)
      : rules_(rules), options_(options), board_(rules.board), lanes_(board_) {
    for (const Sector sector : sectorsOf(rules)) {
      missing_.insert(sector);
      entries_ += entriesOf(sector);
      // Seeds have the sides changed, but so has the other sector of their cycle.
      slotBytes_ = std::max(slotBytes_, bytesOf(sector));
    }
    slots_ = std::min(TablePool::fewestSlots + options.spareMemory / slotBytes_,
                      TablePool::fewestSlots + missing_.size());
    jobs_ = scheduleJobs(rules_, missing_, {});
  }

  SolveCost cost() const {
    SolveCost cost{.entries = entries_,
                   .memory = slots_ * slotBytes_ + slotBytes_ / 16 + indexBytes()};
    const auto readers = readersOf(jobs_);
    const bool needsScratch = slots_ < TablePool::fewestSlots + readers.size();
    std::map<Sector, std::uint64_t> live;
    for (std::size_t number = 0; number < jobs_.size(); ++number) {
      for (const Sector sector : jobs_[number].outputs) {
        if (missing_.contains(sector)) cost.database += fileBytes(sector);
      }
      std::uint64_t scratch = 0;
      for (const auto& [sector, bytes] : live) scratch += bytes;
      cost.disk = std::max(cost.disk, cost.database + (needsScratch ? scratch : 0));
      for (const auto& sectors : {jobs_[number].inputs, jobs_[number].outputs}) {
        for (const Sector sector : sectors) {
          live[sector] = bytesOf(sector);
          if (!readers.contains(sector) || *readers.at(sector).rbegin() <= number)
            live.erase(sector);
        }
      }
    }
    return cost;
  }

  SolveReport solve(const DatabaseHome& home) {
    const Kernels& kernels = kernelsNamed(options_.vectorPath);
    // A solve that cannot start leaves no folder behind.
    if (!home.find(rules_)) checkMachine(home.path());
    SolveReport report{.folder = home.findOrCreate(rules_),
                       .vectorPath = std::string(kernels.name)};
    const Descriptor lock = lockFolder(report.folder);
    if (!options_.force) keepSoundFiles(report.folder);
    if (!jobs_.empty()) {
      checkMachine(report.folder);
      tbb::task_arena arena(entries_ < fewestEntriesForThreads ? 1 : tbb::task_arena::automatic);
      arena.execute([&] { runJobs(kernels, report); });
    }
    if (!jobs_.empty() || !hasSoundManifest(report.folder)) writeManifest(report.folder, rules_);
    return report;
  }

 private:
  std::uint64_t entriesOf(Sector sector) const {
    return board_.classes(rules_.board.points(), sector.waiting) *
           choose(rules_.board.size() - sector.waiting, sector.mover);
  }

  std::uint64_t bytesOf(Sector sector) const {
    return Shape(board_, lanes_, sector.mover, sector.waiting).bytes();
  }

  bool storesValues(Sector sector) const {
    return entries_ <= options_.storeAllUpTo || isWorthStoring(sector);
  }

  /// At 3.2 bits for an entry, a little more than the largest tables take.
  std::uint64_t fileBytes(Sector sector) const {
    return 2 * sizeof(TableHeader) + (storesValues(sector) ? entriesOf(sector) / 5 * 2 : 0);
  }

  /// The ranks, the move plans, the programs and the program itself.
  std::uint64_t indexBytes() const {
    std::uint64_t rowSets = 0;
    for (int size = 0; size <= rules_.men; ++size) rowSets += choose(board_.rowCount, size);
    return rowSets * board_.rowCount * 64 + std::min<std::uint64_t>(entries_ * 8, 60'000'000) +
           10'000'000;
  }

  void checkMachine(const fs::path& folder) const {
    const SolveCost needs = cost();
    const auto refuse = [&](std::uint64_t need, const std::string& what, std::uint64_t have) {
      if (need <= have) return;
      throw MachineError(fmt::format("solving {} needs about {} of {}, and only {} is available",
                                     printable(rules_.label()), byteSize(need), what,
                                     byteSize(have)));
    };
    refuse(needs.memory, "memory", availableMemory());
    refuse(needs.disk, "disk in " + printable(folder.string()), availableDisk(folder));
  }

  void remark(const std::string& text) const {
    if (options_.onRemark) options_.onRemark(text);
  }

  void stopIfAsked() const {
    if (options_.stop != nullptr && *options_.stop) throw Interrupted();
  }

  /// Also clears away what a killed solve was writing.
  Descriptor lockFolder(const fs::path& folder) const {
    Descriptor lock(folder, O_RDONLY);
    if (!lock.tryLock()) remark("waiting for another solve of " + printable(rules_.label()));
    while (!lock.tryLock()) {
      stopIfAsked();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == PendingFile::extension) fs::remove(entry.path());
    }
    return lock;
  }

  void keepSoundFiles(const fs::path& folder) {
    std::set<Sector> readable;
    for (const Sector sector : sectorsOf(rules_)) {
      stopIfAsked();
      const TableId id(rules_, sector);
      if (!isFinished(folder) && !fs::exists(folder / id.fileName())) continue;
      try {
        const TableFile file(folder, id);
        file.verify();
        if (file.hasValues()) readable.insert(sector);
        if (file.hasValues() || !storesValues(sector)) missing_.erase(sector);
      } catch (const TableError&) {
        remark("rebuilding " + printable((folder / id.fileName()).string()));
      }
    }
    jobs_ = scheduleJobs(rules_, missing_, readable);
  }

  bool hasSoundManifest(const fs::path& folder) const {
    try {
      checkManifest(folder, rules_);
      return true;
    } catch (const TableError&) {
      return false;
    }
  }

  /// In proportion to its time, roughly.
  double effortOf(const Job& job) const {
    const Shape shape(board_, lanes_, job.sector.mover, job.sector.waiting);
    const auto onePass = static_cast<double>(shape.bytes() + bytesWorthOfRow * shape.rows());
    return job.isCycle ? onePass * typicalSweeps * static_cast<double>(job.outputs.size())
                       : onePass;
  }

  void runJobs(const Kernels& kernels, SolveReport& report) {
    Engine engine(rules_, board_, lanes_, kernels, options_.stop);
    TablePool pool(engine, slots_, slotBytes_, report.folder, readersOf(jobs_));
    JobRunner runner(engine, pool, report.folder, report);
    double total = 0;
    for (const Job& job : jobs_) total += effortOf(job);
    double done = 0;
    for (std::size_t number = 0; number < jobs_.size(); ++number) {
      const Job& job = jobs_[number];
      const double effort = effortOf(job);
      const auto progress = [&](double part) {
        if (options_.onProgress) options_.onProgress((done + part * effort) / total);
      };
      const auto tables = runner.solve(job, progress);
      for (std::size_t index = 0; index < tables.size(); ++index) {
        const Sector sector = job.outputs[index];
        pool.keep(sector, tables[index]);
        if (!missing_.contains(sector)) continue;
        runner.write(sector, *tables[index], storesValues(sector), options_.mostPlies);
        ++report.sectorsWritten;
      }
      pool.finishJob(number);
      progress(1);
      done += effort;
    }
    report.scratchSeconds = pool.scratchTime().count();
    report.peakScratchBytes = pool.peakScratchBytes();
  }

  const Rules& rules_;
  const SolveOptions& options_;
  SplitBoard board_;
  Lanes lanes_;
  std::uint64_t entries_ = 0;
  std::uint64_t slotBytes_ = 0;
  std::uint64_t slots_ = 0;
  std::set<Sector> missing_;
  std::vector<Job> jobs_;
};

}  // namespace

std::vector<std::string> vectorPaths() {
  std::vector<std::string> names;
  for (const Kernels* kernels : availableKernels()) names.emplace_back(kernels->name);
  return names;
}

SolveCost estimateSolve(const Rules& rules, const SolveOptions& options) {
  return SectorSolver(rules, options).cost();
}

SolveReport solveSectors(const Rules& rules, const DatabaseHome& home,
                         const SolveOptions& options) {
  return SectorSolver(rules, options).solve(home);
}

}  // namespace morris
