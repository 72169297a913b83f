#pragma once

#include <filesystem>
#include <functional>

#include "solve/sector/schedule.h"
#include "solve/sector/table_pool.h"
#include "solve/sector_solver.h"

namespace morris {

/// How often a cycle works out each row, roughly. It serves only to report progress.
inline constexpr double typicalSweeps = 6;

/// Works out the tables of one job, and writes their files.
class JobRunner {
 public:
  JobRunner(Engine& engine, TablePool& pool, std::filesystem::path folder, SolveReport& report)
      : engine_(engine), pool_(pool), folder_(std::move(folder)), report_(report) {}

  /// The tables of the job's outputs, in their order. `progress` is told the part that is done.
  std::vector<TablePool::Lease> solve(const Job& job, const std::function<void(double)>& progress);

  /// Throws InputError if the sector has a win longer than `mostPlies`.
  void write(Sector sector, const Matrix& table, bool withValues, int mostPlies);

 private:
  TablePool::Lease input(Sector sector);
  TablePool::Lease reducedInput(Sector sector);
  TablePool::Lease solveByOnePass(Sector sector);
  TablePool::Lease seedsOf(Sector sector);
  std::vector<TablePool::Lease> solveCycle(const std::vector<Sector>& sectors,
                                           const std::function<void(double)>& progress);
  void applyBan(const Matrix& start, const Matrix& afterFirstMan) const;

  Engine& engine_;
  TablePool& pool_;
  std::filesystem::path folder_;
  SolveReport& report_;
};

}  // namespace morris
