#pragma once

// No file holds a position with a ban. But a sector's steps from mill to mill lead to such
// positions, and those lead only to their own sector's and to those of the sectors one move on. So
// the solver works them out right after each sector, and keeps them as long as its table.

#include <functional>
#include <map>
#include <set>

#include "game/sector_walk.h"
#include "solve/sector/bans/waiting_pass.h"
#include "solve/sector/running/table_pool.h"

namespace morris {

/// Works out the positions with a ban, for both kinds of table.
class BanSolver {
 public:
  /// Gives a sector's table, as a Sequel has it.
  using Inputs = std::function<TablePool::Lease(Sector)>;

  BanSolver(const Rules& rules, const Layout& layout, TablePool& pool, ScratchFile& scratch,
            SolveReport& report);

  /// Adds the steps from mill to mill to seeds that have all the other captures and placements.
  void raise(const Engine& engine, const Seeds& seeds, TableKind kind);
  /// Once a job's sectors are solved, and their seeds were raised. `afterQuietStep` gives tables of
  /// the engine's kind, and `values` those that other moves lead to.
  void solve(const Engine& engine, std::span<const Sector> sectors, const Inputs& afterQuietStep,
             const Inputs& values, const OwnScore::IsDrawn& isDrawn);
  /// Of a sector that is solved.
  BanValues valuesOf(Sector sector);
  /// Forgets the tables that the pool no longer wants.
  void finishJob();

 private:
  /// The side is the one with the ban.
  using Key = std::tuple<Sector, TableKind, Side>;

  /// A table in memory, or in the scratch file, or in both.
  struct Kept {
    std::size_t bytes = 0;
    std::shared_ptr<std::uint8_t> memory;
    std::unique_ptr<ScratchFile::Copy> copy;
  };

  BanShape shapeOf(Sector sector, Side barred) const;
  template <class Entry>
  BanTable<Entry> create(Sector sector, TableKind kind);
  /// No table if the sector has none.
  template <class Entry>
  BanTable<Entry> find(Sector sector, TableKind kind);
  /// Starts to copy a finished table to the scratch file, if it is large and a later job reads it.
  void startCopy(Sector sector, TableKind kind, Side barred);
  /// Leaves the tables to their copies, but for those of these sectors. A job may then read one
  /// twice, but holding all that it reads would take memory from the slots.
  void freeMemory(const std::set<Sector>& wanted);

  void solveWaiting(const Engine& engine, Sector sector, const Inputs& afterQuietStep,
                    const Inputs& values, const OwnScore::IsDrawn& isDrawn);

  const BanLayout layout_;
  const std::set<Sector> afterSteps_;
  TablePool& pool_;
  ScratchFile& scratch_;
  SolveReport& report_;
  std::map<Key, Kept> kept_;
};

}  // namespace morris
