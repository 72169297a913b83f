#pragma once

#include <functional>

#include "solve/sector/passes/engine.h"
#include "solve/sector/passes/route.h"
#include "solve/sector/running/schedule.h"
#include "solve/sector/running/table_pool.h"
#include "solve/sector/running/workload.h"
#include "solve/sector_solver.h"
#include "tables/deep_list.h"

namespace morris {

/// Works out the tables of one job, and writes their files.
class JobRunner {
 public:
  JobRunner(const Engine& engine, TablePool& pool, SolveReport& report)
      : engine_(engine), pool_(pool), report_(report) {}

  /// The tables of the job's outputs, in their order. `progress` is told the part that is done.
  std::vector<TablePool::Lease> solve(const Job& job, const std::function<void(double)>& progress);

  /// Works out the deep values of a job's tables, writes the files that are missing, and returns
  /// their number.
  std::size_t finish(const std::vector<TablePool::Lease>& tables, const Workload& work);

 private:
  /// Its tables stay in memory while it lives.
  struct HeldRoute {
    Route route;
    std::vector<TablePool::Lease> leases;
  };

  TablePool::Lease load(Sector sector);
  TablePool::Lease input(Sector sector);
  HeldRoute routeOf(Sector sector, Action action, bool withQuiet = true);
  std::shared_ptr<const Seeds> seedsOf(Sector sector, std::span<const Action> actions,
                                       bool leavesQuietSteps);
  /// Quiet steps read `part`, if that is given.
  TablePool::Lease solveByOnePass(Sector sector, const SolvedTable* part = nullptr);
  TablePool::Lease fillIn(Sector sector);
  std::vector<TablePool::Lease> solveByPasses(const std::vector<Sector>& sectors,
                                              const std::function<void(double)>& progress);
  std::map<Sector, DeepList> deepValues(const std::vector<TablePool::Lease>& tables);
  void applyBan(const SolvedTable& start, const SolvedTable& afterFirstMan) const;

  const Engine& engine_;
  TablePool& pool_;
  SolveReport& report_;
};

}  // namespace morris
