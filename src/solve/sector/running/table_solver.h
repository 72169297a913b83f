#pragma once

#include <functional>

#include "solve/sector/passes/engine.h"
#include "solve/sector/passes/route.h"
#include "solve/sector/running/ban_solver.h"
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

  struct Solution {
    std::vector<Lease> tables;  ///< of the job's outputs, in their order
    std::vector<SeedLease> stretchSeeds;
  };

  /// Its `files` have the tables that are `onDisk`. If it `seedsStretches`, its passes over a
  /// cycle's values also make the seeds of their stretches. `bans` is null in a game with none.
  TableSolver(const Engine& engine, SharedSource files, const OnDisk& onDisk, bool seedsStretches,
              TablePool& pool, BanSolver* bans, Inputs inputs, SolveReport& report)
      : engine_(engine),
        files_(std::move(files)),
        onDisk_(onDisk),
        seedsStretches_(seedsStretches),
        pool_(pool),
        bans_(bans),
        inputs_(std::move(inputs)),
        report_(report) {}

  /// It makes its `seeds` if none are given. `progress` is told the part that is done.
  Solution solve(const Job& job, std::vector<SeedLease> seeds,
                 const std::function<void(double)>& progress);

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
  /// Of a cycle that has one of its sectors on disk.
  std::vector<Lease> solveFromOneSide(const Job& job);
  Solution solveByPasses(const std::vector<Sector>& sectors, std::vector<SeedLease> seeds,
                         const std::function<void(double)>& progress);
  void applyOpeningBan(const SolvedTable& start, const SolvedTable& afterFirstMan) const;

  const Engine& engine_;
  SharedSource files_;
  const OnDisk& onDisk_;
  bool seedsStretches_;
  TablePool& pool_;
  BanSolver* bans_;
  Inputs inputs_;
  SolveReport& report_;
};

}  // namespace morris
