#pragma once

// No file holds a position with a ban. But a sector's steps from mill to mill lead to such
// positions, and those lead only to their own sector's and to those of the sectors one move on. So
// the solver works them out right after each sector, and keeps them as long as its table.

#include <functional>
#include <future>
#include <map>
#include <set>

#include "solve/sector/bans/waiting_pass.h"
#include "solve/sector/running/table_pool.h"

namespace morris {

/// Works out the positions with a ban, for both kinds of table.
class BanSolver {
 public:
  /// Gives a sector's table, as a Sequel has it.
  using Inputs = std::function<TablePool::Lease(Sector)>;

  BanSolver(const Rules& rules, const Layout& layout, TablePool::Readers readers, TablePool& pool,
            ScratchFile& scratch, SolveReport& report);

  /// Adds the steps from mill to mill to seeds that have all the other captures and placements.
  void raise(const Engine& engine, const Seeds& seeds, TableKind kind);
  /// Once a job's sectors are solved, and their seeds were raised. `afterQuietStep` gives tables of
  /// the engine's kind, and `values` those that other moves lead to.
  void solve(const Engine& engine, std::span<const Sector> sectors, const Inputs& afterQuietStep,
             const Inputs& values, const OwnScore::IsDrawn& isDrawn);
  /// Forgets the tables that no later job reads.
  void finishJob(std::size_t number);

 private:
  using Key = std::pair<Sector, TableKind>;

  /// A table in memory, or else in the scratch file.
  template <class Table>
  struct Kept {
    std::shared_ptr<const Table> table;
    ScratchFile::Chunks chunks;
    std::future<void> writing;
  };
  template <class Table>
  using Shelf = std::map<Key, Kept<Table>>;

  template <class Table>
  std::shared_ptr<const Table> create(Sector sector);
  /// Null if the sector has none.
  template <class Table>
  std::shared_ptr<const Table> find(Key key);
  template <class Table>
  void keep(Key key, std::shared_ptr<const Table> table);
  /// Leaves the large tables to the scratch file, but for those of these sectors.
  void freeMemory(const std::set<Sector>& wanted);

  void solveWaiting(const Engine& engine, Sector sector, const Inputs& afterQuietStep,
                    const Inputs& values, const OwnScore::IsDrawn& isDrawn);

  const Rules& rules_;
  const Layout& layout_;
  const Mills mills_{rules_, layout_.board};
  const std::set<Sector> afterSteps_;
  TablePool::Readers readers_;
  TablePool& pool_;
  ScratchFile& scratch_;
  SolveReport& report_;
  /// By the number of men, and whether they fly.
  std::map<std::pair<int, bool>, BanBlocks> blocks_;
  std::map<Key, std::shared_ptr<const MoverBans>> begun_;
  std::tuple<Shelf<MoverBans>, Shelf<WaitingBans>> shelves_;
};

}  // namespace morris
