#include "solve/sector_solver.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "solve/folder_lock.h"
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
      : rules_(tables.rules), options_(options), work_(tables, options) {}

  SolveReport solve(const DatabaseHome& home) {
    // A solve that cannot start leaves no folder behind.
    if (!home.find(rules_)) checkMachine(home.path());
    std::vector<Descriptor> locks;
    for (const Workload::Part& part : work_.parts()) {
      const fs::path& folder = folders_.emplace_back(home.findOrCreate(part.tables));
      locks.push_back(lockFolder(folder, rules_, options_));
      if (requireKnownFormat(folder).contains(1) && !isMarkedForRebuild(folder))
        keepOrDropFormat1(home, part, folder);
    }
    skipWhatIsOnDisk();
    SolveReport report{.folder = folders_.back(), .vectorPath = std::string(work_.kernels.name)};
    if (!work_.jobs().empty()) {
      if (const auto risk = checkMachine(report.folder)) remark(*risk);
      ruleBeyondSectors(rules_) ? solveAsGraph(report)
                                : tbb::task_arena(work_.threads()).execute([&] {
                                    JobRunner(work_, folders_, options_, report).runAll();
                                  });
    }
    for (std::size_t index = 0; index < folders_.size(); ++index) {
      const Workload::Part& part = work_.parts()[index];
      if (!part.missing.empty() || !hasSoundManifest(part.tables, folders_[index]))
        writeManifest(folders_[index], part.tables);
    }
    return report;
  }

 private:
  // Format 1 keeps other sectors than a solve of today, so it is used whole or not at all.
  void keepOrDropFormat1(const DatabaseHome& home, const Workload::Part& part,
                         const fs::path& folder) {
    const bool isWhole = hasSoundManifest(part.tables, folder) &&
                         soundFiles(part.tables, folder).size() == part.missing.size();
    if (!isWhole) home.markForRebuild(part.tables);
    if (isWhole && !part.tables.holdsStretches()) work_.leaveValuesAlone();
  }

  /// First discards what is to be rebuilt, unless the machine would not do for that.
  void skipWhatIsOnDisk() {
    std::uint64_t toBeFreed = 0;
    for (const fs::path& folder : folders_)
      toBeFreed += isMarkedForRebuild(folder) ? folderBytes(folder) : 0;
    if (toBeFreed > 0) checkMachine(folders_.back(), toBeFreed);
    std::vector<OnDisk> onDisk;
    for (const fs::path& folder : folders_) {
      discardStaleFiles(folder);
      const Workload::Part& part = work_.parts()[onDisk.size()];
      onDisk.push_back(part.missing.empty() ? OnDisk() : soundFiles(part.tables, folder));
    }
    work_.skip(onDisk);
  }

  /// Throws if the machine is unlikely to do, and returns a remark if it is not certain to.
  std::optional<std::string> checkMachine(const fs::path& folder,
                                          std::uint64_t toBeFreed = 0) const {
    const SolveCost cost = work_.cost();
    const std::string task = "solving " + printable(rules_.label());
    requireMemory(task, cost.memory);
    const std::string place = "disk in " + printable(folder.string());
    const std::uint64_t disk = availableDisk(folder) + toBeFreed;
    if (cost.likelyDisk > disk)
      throw MachineError(shortageText(task + " needs about", cost.likelyDisk, place, disk));
    if (cost.disk > disk) return shortageText(task + " could need up to", cost.disk, place, disk);
    return std::nullopt;
  }

  void remark(const std::string& text) const {
    if (options_.onRemark) options_.onRemark(text);
  }

  OnDisk soundFiles(const TableSet& tables, const fs::path& folder) const {
    OnDisk onDisk;
    for (const Sector sector : sectorsOf(rules_)) {
      threads_.stopIfAsked();
      const TableId id(tables, sector);
      if (!isFinished(folder) && !fs::exists(folder / id.fileName())) continue;
      try {
        const TableFile file(filesOf(folder), id);
        file.verify();
        onDisk[sector] = file.storage(rules_);
      } catch (const TableError&) {
        remark("rebuilding " + printable((folder / id.fileName()).string()));
      }
    }
    return onDisk;
  }

  static bool hasSoundManifest(const TableSet& tables, const fs::path& folder) {
    try {
      finishedTables(tables, folder);
      return true;
    } catch (const TableError&) {
      return false;
    }
  }

  void solveAsGraph(SolveReport& report) const {
    for (std::size_t index = 0; index < folders_.size(); ++index) {
      const Workload::Part& part = work_.parts()[index];
      if (!part.missing.empty())
        writeGraphTables(part.tables, folders_[index], part.missing, options_);
      report.sectorsWritten = std::max(report.sectorsWritten, part.missing.size());
    }
  }

  const Rules& rules_;
  const SolveOptions& options_;
  Threads threads_{options_.stop};
  Workload work_;
  std::vector<fs::path> folders_;  ///< of its parts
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

SolveCost estimateSolve(const TableSet& tables, const DatabaseHome& home) {
  Workload work(tables, {});
  if (tables.holdsStretches() && home.hasFinished(tables.rules)) work.skipValues();
  return work.cost();
}

SolveReport solveSectors(const TableSet& tables, const DatabaseHome& home,
                         const SolveOptions& options) {
  return SectorSolver(tables, options).solve(home);
}

}  // namespace morris
