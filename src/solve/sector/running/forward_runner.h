#pragma once

#include <functional>

#include "solve/sector/bans/barred_distances.h"
#include "solve/sector/passes/engine.h"
#include "solve/sector/running/table_pool.h"
#include "solve/sector/running/workload.h"

namespace morris {

/// Some of the positions of a sector with one side to move. Where a line wins, those that have one
/// are kept apart from the rest, since play does not go on from them.
struct ReachKey {
  TableKey table;
  bool hasLine = false;

  static ReachKey of(const Rules& rules, const Position& position) {
    return {{Sector::of(position), position.toMove},
            !rules.captures() && rules.inLines(position.waiting, opposite(position.toMove)) != 0};
  }
  /// One, or two where a line wins.
  static std::vector<ReachKey> allOf(const Rules& rules, TableKey table) {
    if (rules.captures()) return {{table}};
    return {{table}, {table, true}};
  }
  auto operator<=>(const ReachKey&) const = default;
};

/// Where the tables of a forward pass go.
class DistanceKeeper {
 public:
  virtual ~DistanceKeeper() = default;

  /// The table has the men of the side to move first. `barred` is null where no side can have a
  /// ban.
  virtual void add(const Engine& engine, ReachKey key, const Matrix& distances,
                   const BarredDistances* barred) = 0;

  // What a job passes on must be at hand until it is dropped.
  virtual void save(const SolvedTable& table, const BarredDistances* barred) = 0;
  virtual void load(const SolvedTable& table) = 0;
  virtual void load(BarredDistances& barred) = 0;
  virtual void drop(TableKey key) = 0;
};

/// Works out how far each position is from the start. The workload's board must have only the
/// symmetries that keep the start.
void runForward(const Workload& work, const std::vector<ForwardJob>& jobs, DistanceKeeper& keeper,
                const SolveOptions& options);

}  // namespace morris
