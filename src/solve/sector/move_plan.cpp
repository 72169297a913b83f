#include "solve/sector/move_plan.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "game/subsets.h"

namespace morris {
namespace {

/// Visits each point of `choices` as a set, or the empty set once if `choices` does not apply.
template <class Visit>
void forEachChoice(bool applies, PointSet choices, Visit visit) {
  if (!applies) return visit(PointSet{0});
  for (const Point point : PointsOf(choices)) visit(only(point));
}

}  // namespace

MovePlan::MovePlan(const SplitBoard& board, const Lanes& lanes, MoveKind kind)
    : board_(board), lanes_(lanes), kind_(kind), bySize_(maxPoints + 1) {}

PointSet MovePlan::reach(Point from) const {
  return kind_ == MoveKind::slide ? board_.neighbours[from] : board_.lanePoints | board_.rowPoints;
}

void MovePlan::addStep(StepLists& lists, PointSet before, PointSet after, PointSet from,
                       PointSet to) {
  LaneMove move{.from = from, .to = to};
  const PointSet landing = to | (after & ~before);
  for (const PointSet line : board_.lines) {
    if ((line & landing) != 0 && containsAll(after, line & board_.rowPoints)) {
      move.lines.push_back(line & board_.lanePoints);
    }
  }
  std::ranges::sort(move.lines);
  move.lines.erase(std::ranges::unique(move.lines).begin(), move.lines.end());
  const auto [entry, isNew] = laneMoveIds_.try_emplace(std::move(move), laneMoves_.size());
  if (isNew) {
    laneMoves_.push_back(&entry->first);
    growths_.push_back(sizeOf(after) - sizeOf(before));
  }
  lists.steps.push_back({.after = after, .laneMove = entry->second});
  lists.usesLaneMove.resize(laneMoves_.size());
  lists.usesLaneMove[entry->second] = true;
}

void MovePlan::listSteps(int size) {
  StepLists& lists = bySize_[size];
  lists.starts = {0};
  const PointSet lanes = board_.lanePoints;
  forEachSubset(board_.rowPoints, size, [&](PointSet men) {
    const PointSet vacant = board_.rowPoints & ~men;
    if (kind_ == MoveKind::place) {
      addStep(lists, men, men, 0, lanes);
      for (const Point to : PointsOf(vacant)) addStep(lists, men, men | only(to), 0, 0);
    } else if (kind_ != MoveKind::none) {
      addStep(lists, men, men, lanes, lanes);
      for (const Point from : PointsOf(men)) {
        const PointSet rest = men ^ only(from);
        if ((reach(from) & lanes) != 0) addStep(lists, men, rest, 0, reach(from) & lanes);
        for (const Point to : PointsOf(reach(from) & vacant)) {
          addStep(lists, men, rest | only(to), 0, 0);
        }
      }
      for (const Point to : PointsOf(vacant)) {
        if ((reach(to) & lanes) != 0) addStep(lists, men, men | only(to), reach(to) & lanes, 0);
      }
    }
    lists.starts.push_back(lists.steps.size());
  });
}

MovePlan::Programs MovePlan::compile(const LaneMove& move, int waiting, int mover) const {
  std::vector<LaneLink> quiet;
  std::vector<LaneLink> closing;
  int index = 0;
  for (const Lane lane : lanes_.of(waiting, mover)) {
    forEachChoice(move.from != 0, move.from & lane.second, [&](PointSet origin) {
      const PointSet inReach = origin != 0 ? move.to & reach(lowestOf(origin)) : move.to;
      forEachChoice(move.to != 0, inReach & ~(lane.first | lane.second), [&](PointSet target) {
        const PointSet after = (lane.second ^ origin) | target;
        const bool closes = std::ranges::any_of(move.lines, [&](PointSet line) {
          return containsAll(after, line) && containsAll(line, target);
        });
        (closes ? closing : quiet)
            .push_back({.to = index, .from = lanes_.indexOf(lane.first, after)});
      });
    });
    ++index;
  }
  const int width = lanes_.width(waiting, mover + int{move.to != 0} - int{move.from != 0});
  return {.quiet = {std::move(quiet), width}, .closing = {std::move(closing), width}};
}

void MovePlan::prepare(int mover, int waiting) {
  struct Task {
    int waiting;
    int mover;
    std::size_t laneMove;
  };
  std::vector<Task> tasks;
  for (int onLanes = 0; onLanes <= std::min(mover, board_.laneCount); ++onLanes) {
    const StepLists& lists = bySize_[mover - onLanes];
    if (lists.starts.empty()) listSteps(mover - onLanes);
    for (int others = 0; others <= std::min(waiting, board_.laneCount - onLanes); ++others) {
      Compiled& compiled = compiled_[others][onLanes];
      compiled.programs.resize(laneMoves_.size());
      compiled.isDone.resize(laneMoves_.size());
      for (std::size_t id = 0; id < lists.usesLaneMove.size(); ++id) {
        if (!lists.usesLaneMove[id] || compiled.isDone[id]) continue;
        compiled.isDone[id] = true;
        tasks.push_back({.waiting = others, .mover = onLanes, .laneMove = id});
      }
    }
  }
  tbb::parallel_for_each(tasks, [&](const Task& task) {
    compiled_[task.waiting][task.mover].programs[task.laneMove] =
        compile(*laneMoves_[task.laneMove], task.waiting, task.mover);
  });
}

}  // namespace morris
