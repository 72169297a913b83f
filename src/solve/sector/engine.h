#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "game/sector.h"
#include "solve/sector/kernels.h"
#include "solve/sector/matrix.h"
#include "solve/sector/move_plan.h"

namespace morris {

/// What all the passes of a solve share: the board's index and the programs derived from the rules.
class Engine {
 public:
  /// Removal programs, by the capturing side's number of men on the lane points.
  using Removals = std::vector<LaneProgram>;

  /// The solve is given up, by throwing Interrupted, once `stop` is set.
  Engine(const Rules& gameRules, const SplitBoard& splitBoard, const Lanes& laneOrder,
         const Kernels& loops, const std::atomic<bool>* stop);

  /// The sector's moves, ready for use.
  const MovePlan& plan(Sector sector);

  /// For each symmetry: from a row with these men on the lane points to its image with the sides
  /// changed.
  const LaneProgram* turns(int first, int second) const { return turns_[first][second].data(); }

  // `removable` has, for each set of the victim's men on the lane points in the order of their
  // ranks, those that may be taken. Both are safe to call from many threads.

  /// Takes one of those men, reading a row that has one fewer.
  const Removals& laneRemovals(int victims, const std::vector<PointSet>& removable);
  /// Takes a man from a row point wherever `removable` is not 0, reading a row under `symmetry`.
  const Removals& rowRemovals(int victims, const std::vector<PointSet>& removable, int symmetry);

  /// Runs `work` on all the threads, once for each group of the shape.
  void forEachGroup(const Shape& shape, const std::function<void(const RowGroup&)>& work) const;
  void forEachGroup(std::span<const RowGroup* const> groups,
                    const std::function<void(const RowGroup&)>& work) const;
  void stopIfAsked() const;

  /// The byte of a position given in the solver's numbering.
  Score& cell(const Matrix& table, PointSet mover, PointSet waiting) const;

  const Rules& rules;
  const SplitBoard& board;
  const Lanes& lanes;
  const Kernels& kernels;
  const RowSets sets;

 private:
  using RemovalKey = std::tuple<int, int, std::vector<PointSet>>;

  const Removals& removals(const RemovalKey& key);

  const std::atomic<bool>* stop_;
  std::map<MoveKind, MovePlan> plans_;
  std::array<std::array<std::vector<LaneProgram>, maxLanePoints + 1>, maxLanePoints + 1> turns_;
  std::mutex removalsMutex_;
  std::map<RemovalKey, Removals> removals_;
};

}  // namespace morris
