#pragma once

#include <functional>
#include <optional>

#include "solve/sector/running/table_solver.h"
#include "solve/sector/running/workload.h"

namespace morris {

/// Does the jobs of a solve: works out their values and then their stretches, and writes the files
/// that are missing.
class JobRunner {
 public:
  /// `folders` has that of each of the workload's sets of tables.
  JobRunner(const Workload& work, const std::vector<std::filesystem::path>& folders,
            const SolveOptions& options, SolveReport& report);

  using Visit = std::function<void(const SolvedTable&, const BanValues&)>;

  const Engine& engine() const { return values_.engine; }
  /// `visit`, if any, is shown each table of values.
  void runAll(const Visit& visit = nullptr);

 private:
  using Lease = TablePool::Lease;

  /// What makes one set of tables.
  struct Maker {
    Maker(JobRunner& runner, const Workload::Part& its, std::filesystem::path itsFolder);

    const Workload::Part& part;
    const std::filesystem::path folder;
    const Engine engine;
    TableSolver solver;
  };

  /// A job's tables of one kind, with what their files say besides their scores.
  struct Solved {
    std::vector<Lease> tables;
    std::map<Sector, ScoreCounts> counts;
    std::map<Sector, DeepList> deep;
  };

  /// Of the job with this number. `progress` is told the part that is done.
  void run(std::size_t number, const Visit& visit, const std::function<void(double)>& progress);
  void keep(const Lease& table);
  Lease input(Sector sector);
  Solved summarised(Maker& maker, std::vector<Lease> tables);
  Solved stretchesOf(Maker& maker, const Job& job, Solved& values,
                     std::vector<TableSolver::SeedLease> seeds,
                     const std::function<void(double)>& progress);
  /// `tables` are those that the job has made of the maker's kind.
  void solveBans(Maker& maker, const Job& job, const std::vector<Lease>& tables);
  void write(std::size_t output, Solved& values, Solved& stretches);

  const Workload& work_;
  const SolveOptions& options_;
  SolveReport& report_;
  const Threads threads_;
  /// Whether the memory also holds the seeds of a cycle's stretches while its values are solved.
  const bool sharesPasses_;
  const Layout layout_;
  ProgramCache programs_{work_.board, work_.lanes};
  ScratchFile scratch_{options_, report_};
  TablePool pool_;
  std::unique_ptr<BanSolver> bans_;  ///< null in a game with none
  Maker values_;
  std::optional<Maker> stretches_;
};

}  // namespace morris
