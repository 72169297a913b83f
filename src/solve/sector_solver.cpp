#include "solve/sector_solver.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "solve/graph_tables.h"
#include "solve/sector/running/job_runner.h"
#include "solve/sector/running/workload.h"
#include "store/table_folder.h"
#include "system/machine.h"
#include "tables/table_file.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

class SectorSolver {
 public:
  SectorSolver(const TableSet& tables, const SolveOptions& options)
      : tables_(tables), options_(options), work_(tables, options) {}

  SolveReport solve(const DatabaseHome& home) {
    // A solve that cannot start leaves no folder behind.
    if (!home.find(tables_)) checkMachine(home.path());
    SolveReport report{.folder = home.findOrCreate(tables_),
                       .vectorPath = std::string(work_.kernels.name)};
    const Descriptor lock = lockFolder(report.folder);
    if (requireKnownFormat(report.folder) < tableFormatVersion &&
        !isMarkedForRebuild(report.folder)) {
      // It keeps other sectors than a solve of today, so it is used whole or not at all.
      if (hasSoundManifest(report.folder) &&
          soundFiles(report.folder).size() == work_.missing().size())
        return report;
      home.markForRebuild(tables_);
    }
    if (isMarkedForRebuild(report.folder)) checkMachine(report.folder, folderBytes(report.folder));
    discardStaleFiles(report.folder);
    work_.skip(soundFiles(report.folder));
    if (!work_.jobs().empty()) {
      if (const auto risk = checkMachine(report.folder)) remark(*risk);
      if (ruleBeyondSectors(rules_)) {
        report.sectorsWritten = writeGraphTables(tables_, report.folder, work_.missing(), options_);
      } else {
        tbb::task_arena(work_.threads()).execute([&] { runJobs(report); });
      }
    } else if (hasSoundManifest(report.folder)) {
      return report;
    }
    writeManifest(report.folder, tables_);
    return report;
  }

 private:
  /// Throws if the machine is unlikely to do, and returns a remark if it is not certain to.
  std::optional<std::string> checkMachine(const fs::path& folder,
                                          std::uint64_t toBeFreed = 0) const {
    const SolveCost cost = work_.cost();
    const auto shortage = [&](std::string_view needs, std::uint64_t need, const std::string& what,
                              std::uint64_t have) {
      return fmt::format("solving {} {} {} of {}, and only {} is available",
                         printable(tables_.label()), needs, byteSize(need), what, byteSize(have));
    };
    if (const std::uint64_t memory = availableMemory(); cost.memory > memory) {
      throw MachineError(shortage("needs up to", cost.memory, "memory", memory));
    }
    const std::string place = "disk in " + printable(folder.string());
    const std::uint64_t disk = availableDisk(folder) + toBeFreed;
    if (cost.likelyDisk > disk)
      throw MachineError(shortage("needs about", cost.likelyDisk, place, disk));
    if (cost.disk > disk) return shortage("could need up to", cost.disk, place, disk);
    return std::nullopt;
  }

  void remark(const std::string& text) const {
    if (options_.onRemark) options_.onRemark(text);
  }

  Descriptor lockFolder(const fs::path& folder) const {
    Descriptor lock(folder, O_RDONLY);
    if (!lock.tryLock()) remark("waiting for another solve of " + printable(tables_.label()));
    while (!lock.tryLock()) {
      threads_.stopIfAsked();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return lock;
  }

  OnDisk soundFiles(const fs::path& folder) const {
    OnDisk onDisk;
    for (const Sector sector : sectorsOf(rules_)) {
      threads_.stopIfAsked();
      const TableId id(tables_, sector);
      if (!isFinished(folder) && !fs::exists(folder / id.fileName())) continue;
      try {
        const TableFile file(filesOf(folder), id);
        file.verify();
        const Storage values =
            storageOf(rules_, sector) == Storage::part ? Storage::part : Storage::whole;
        onDisk[sector] = file.hasValues() ? values : Storage::counts;
      } catch (const TableError&) {
        remark("rebuilding " + printable((folder / id.fileName()).string()));
      }
    }
    return onDisk;
  }

  bool hasSoundManifest(const fs::path& folder) const {
    try {
      finishedTables(tables_, folder);
      return true;
    } catch (const TableError&) {
      return false;
    }
  }

  void runJobs(SolveReport& report) {
    const std::vector<Job>& jobs = work_.jobs();
    const Layout layout{work_.board, work_.lanes, RowSets(work_.board, rules_.mostMen())};
    ProgramCache programs(work_.board, work_.lanes);
    const Engine engine{tables_, layout, programs, work_.kernels, threads_};
    TablePool pool(layout, work_.slots(), work_.slotBytes(), readersOf(jobs), options_, report);
    JobRunner runner(engine, pool, report);
    double total = 0;
    for (const Job& job : jobs) total += work_.secondsOf(job);
    double done = 0;
    for (std::size_t number = 0; number < jobs.size(); ++number) {
      const Job& job = jobs[number];
      const double effort = work_.secondsOf(job);
      const auto progress = [&](double part) {
        if (options_.onProgress) options_.onProgress((done + part * effort) / total);
      };
      progress(0);
      const std::vector<TablePool::Lease> tables = runner.solve(job, progress);
      report.sectorsWritten += runner.finish(tables, work_);
      for (const auto& table : tables) pool.keep(table, work_.endsWhole(table->sector));
      pool.finishJob(number);
      progress(1);
      done += effort;
    }
  }

  const TableSet& tables_;
  const Rules& rules_ = tables_.rules;
  const SolveOptions& options_;
  Threads threads_{options_.stop};
  Workload work_;
};

}  // namespace

void SolveCost::append(const SolveCost& next) {
  entries = std::max(entries, next.entries);
  memory = std::max(memory, next.memory);
  disk = std::max(disk, database + next.disk);
  likelyDisk = std::max(likelyDisk, likelyDatabase + next.likelyDisk);
  database += next.database;
  likelyDatabase += next.likelyDatabase;
  likelyCoreSeconds += next.likelyCoreSeconds;
  likelySeconds += next.likelySeconds;
}

std::vector<std::string> vectorPaths() { return mapped(availableKernels(), &Kernels::name); }

SolveCost estimateSolve(const TableSet& tables, const SolveOptions& options) {
  return Workload(tables, options).cost();
}

SolveReport solveSectors(const TableSet& tables, const DatabaseHome& home,
                         const SolveOptions& options) {
  return SectorSolver(tables, options).solve(home);
}

}  // namespace morris
