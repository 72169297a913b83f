#pragma once

#include <functional>

#include "solve/sector/passes/engine.h"
#include "solve/sector/passes/route.h"
#include "solve/sector/running/schedule.h"
#include "solve/sector/running/table_pool.h"
#include "tables/table_file.h"

namespace morris {

/// Works out tables of one kind, by the passes that they need, or reads them from their files.
class TableSolver {
 public:
  using Lease = TablePool::Lease;
  using SeedLease = std::shared_ptr<const Seeds>;
  /// Gives the values of a sector that is solved, with its spoilt positions marked.
  using Inputs = std::function<Lease(Sector)>;

  /// Its `files` have the tables that are `onDisk`.
  TableSolver(const Engine& engine, SharedSource files, const OnDisk& onDisk, TablePool& pool,
              Inputs inputs, SolveReport& report)
      : engine_(engine),
        files_(std::move(files)),
        onDisk_(onDisk),
        pool_(pool),
        inputs_(std::move(inputs)),
        report_(report) {}

  /// The tables of the job's outputs, in their order. `progress` is told the part that is done.
  /// A solve of values by passes leaves `stretchSeeds`, if asked, for that of the stretches to use
  /// up.
  std::vector<Lease> solve(const Job& job, const std::function<void(double)>& progress,
                           std::vector<SeedLease>* stretchSeeds);

  TableFile fileOf(Sector sector) const { return {files_, TableId(engine_.tables, sector)}; }
  Lease load(Sector sector);
  /// The table that a job of one pass reads for the sector's quiet steps.
  Lease afterQuietStep(Sector sector);

 private:
  /// Its tables stay in memory while it lives.
  struct HeldRoute {
    Route route;
    std::vector<Lease> leases;
  };

  HeldRoute routeOf(Sector sector, Action action, bool withQuiet = true);
  /// Of its own kind, and also those for `stretches` if that is given.
  SeedLease seedsOf(Sector sector, std::span<const Action> actions, bool leavesQuietSteps,
                    const Seeds* stretches = nullptr);
  /// Quiet steps read `next`, if that is given.
  Lease solveByOnePass(Sector sector, const SolvedTable* next = nullptr);
  Lease fillIn(Sector sector);
  std::vector<Lease> solveByPasses(const std::vector<Sector>& sectors,
                                   const std::function<void(double)>& progress,
                                   std::vector<SeedLease>* stretchSeeds);
  void applyBan(const SolvedTable& start, const SolvedTable& afterFirstMan) const;

  const Engine& engine_;
  SharedSource files_;
  const OnDisk& onDisk_;
  TablePool& pool_;
  Inputs inputs_;
  SolveReport& report_;
};

}  // namespace morris
