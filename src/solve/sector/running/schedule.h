#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "game/sector.h"
#include "game/storage.h"
#include "solve/sector/layout/tables.h"

namespace morris {

/// The work on one sector, or on one cycle.
struct Job {
  Sector sector;
  std::vector<Sector> inputs;
  std::vector<Sector> outputs;
};

/// The game's sectors that the action leads to, by a capture or, `withQuiet`, by none.
std::vector<Sector> sectorsAfter(const Rules& rules, Sector sector, Action action, bool withQuiet);

/// Those in which the waiting side may just have stepped from mill to mill.
std::set<Sector> sectorsWithWaitingBans(const Rules& rules);

/// What the sound files of a database hold.
using OnDisk = std::map<Sector, Storage>;

inline bool holds(const OnDisk& onDisk, Sector sector, Storage storage) {
  const auto found = onDisk.find(sector);
  return found != onDisk.end() && found->second == storage;
}

enum class Method : std::uint8_t {
  onePass,  ///< all the sectors that it leads to are known
  cycle,    ///< it is solved together with the one that its quiet steps lead to
  fillIn,   ///< its file has a part of it, from which one pass gives the rest
};

/// How a sector is worked out. One kind of table may have more on disk than its job counts on, and
/// then has a quicker way.
Method methodFor(const Rules& rules, Sector sector, const OnDisk& onDisk);

/// The jobs that produce the `missing` sectors.
std::vector<Job> scheduleJobs(const Rules& rules, const std::set<Sector>& missing,
                              const OnDisk& onDisk);

/// The moves that lead from one sector and side to move to another.
struct Arrival {
  TableKey from;
  TableKey to;
  Action action;
  int taken;
};

/// The distances of one sector with one side to move, or of the two that make a cycle.
struct ForwardJob {
  std::vector<TableKey> outputs;
  std::vector<Arrival> arrivals;  ///< those within a cycle too
  std::vector<TableKey> inputs;   ///< the tables that earlier jobs pass on to it
};

/// From the start of the game to its end, for all of turnsInPlay().
std::vector<ForwardJob> scheduleForward(const Rules& rules);

/// For each table that some job reads, the numbers of those jobs.
template <class AnyJob>
std::map<TableKey, std::set<std::size_t>> readersOf(const std::vector<AnyJob>& jobs) {
  std::map<TableKey, std::set<std::size_t>> readers;
  for (std::size_t number = 0; number < jobs.size(); ++number) {
    for (const TableKey input : jobs[number].inputs) readers[input].insert(number);
  }
  return readers;
}

}  // namespace morris
