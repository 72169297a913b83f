#include "solve/sector/programs/move_plan.h"

#include <algorithm>

namespace morris {
namespace {

/// Visits each point that one end of a move may have, as a set. An end that is not on the lane
/// points changes nothing there, and is visited once as the empty set.
template <class Visit>
void forEachChoice(bool isOnLanes, PointSet choices, Visit visit) {
  if (!isOnLanes) return visit(PointSet{0});
  for (const Point point : PointsOf(choices)) visit(only(point));
}

PointSet rowPoint(Point end) { return end == MovePlan::offRows ? 0 : only(end); }

}  // namespace

MovePlan::MovePlan(const Rules& rules, const SplitBoard& board, const Lanes& lanes, MoveKind kind,
                   Direction direction)
    : board_(board),
      lanes_(lanes),
      kind_(kind),
      takesBack_(direction == Direction::forward),
      startsBans_(rules.hasBans() && kind != MoveKind::place),
      placeable_(~board.numberings.front().ofSet(rules.noPlacingOn)),
      mostEarned_(std::max(rules.mostTaken(), 1)),
      mostMen_(rules.mostMen()) {
  const PointSet onLanes = board.lanePoints;
  const auto addPlacement = [&](Point onRows, PointSet among) {
    takesBack_ ? addStep(onRows, offRows, among, 0) : addStep(offRows, onRows, 0, among);
  };
  if (kind == MoveKind::place) {
    if ((onLanes & placeable_) != 0) addPlacement(offRows, onLanes & placeable_);
    for (const Point point : PointsOf(board.rowPoints & placeable_)) addPlacement(point, 0);
  } else if (kind != MoveKind::none) {
    addStep(offRows, offRows, onLanes, onLanes);
    for (const Point point : PointsOf(board.rowPoints)) {
      for (const Point to : PointsOf(reach(point) & board.rowPoints & ~only(point)))
        addStep(point, to, 0, 0);
      if ((reach(point) & onLanes) == 0) continue;
      addStep(point, offRows, 0, reach(point) & onLanes);
      addStep(offRows, point, reach(point) & onLanes, 0);
    }
  }
}

void MovePlan::addStep(Point from, Point to, PointSet fromLanes, PointSet toLanes) {
  // In play a line is completed where the man arrives, which is where taking him back starts.
  const PointSet arrival = rowPoint(takesBack_ ? from : to);
  const PointSet vacated = rowPoint(takesBack_ ? to : from);
  std::vector<StepLine> lines;
  for (const PointSet line : board_.lines) {
    if ((line & (arrival | (takesBack_ ? fromLanes : toLanes))) != 0 && (line & vacated) == 0)
      lines.push_back({line & ~arrival, false});
  }
  for (const PointSet line : board_.lines) {
    if (startsBans_ && (line & (vacated | (takesBack_ ? toLanes : fromLanes))) != 0 &&
        (line & arrival) == 0)
      lines.push_back({line & ~vacated, true});
  }
  Step step = {.from = from, .to = to};
  step.fork = addFork({.step = step, .move = {.from = fromLanes, .to = toLanes}}, lines);
  steps_.push_back(step);
}

std::uint32_t MovePlan::addFork(Branch branch, std::span<const StepLine> lines) {
  // Where the man closes no mill, it does not matter whether he leaves one.
  if (lines.empty() || (lines.front().isLeft && branch.move.lines.empty()))
    return addLeaf(std::move(branch));
  const auto [line, isLeft] = lines.front();
  const PointSet needs = line & board_.rowPoints & ~branch.held;
  Branch withLine = branch;
  withLine.held |= needs;
  (isLeft ? withLine.move.linesLeft : withLine.move.lines).push_back(line & board_.lanePoints);
  if (needs == 0) return addFork(std::move(withLine), lines.subspan(1));
  const bool canHold =
      sizeOf(withLine.held) < mostMen_ &&
      std::ranges::none_of(
          branch.missed, [&](PointSet part) { return containsAll(withLine.held, part); });
  branch.missed.push_back(needs);
  const std::uint32_t ifNot = addFork(std::move(branch), lines.subspan(1));
  if (!canHold) return ifNot;
  const std::uint32_t ifHeld = addFork(std::move(withLine), lines.subspan(1));
  forks_.push_back({.needs = needs, .ifHeld = ifHeld, .ifNot = ifNot});
  return forks_.size() - 1;
}

std::uint32_t MovePlan::addLeaf(Branch branch) {
  std::vector<PointSet>& lines = branch.move.lines;
  std::ranges::sort(lines);
  if (mostEarned_ == 1) lines.erase(std::ranges::unique(lines).begin(), lines.end());
  std::ranges::sort(branch.move.linesLeft);
  const auto [entry, isNew] = laneMoveIds_.try_emplace(std::move(branch.move), laneMoves_.size());
  if (isNew) {
    laneMoves_.push_back(&entry->first);
    growths_.push_back(sizeOf(rowPoint(branch.step.to)) - sizeOf(rowPoint(branch.step.from)));
    fewestOnRows_.push_back(maxPoints);
  }
  int& fewest = fewestOnRows_[entry->second];
  fewest = std::min(fewest, sizeOf(branch.held | rowPoint(branch.step.from)));
  forks_.push_back({.laneMove = entry->second});
  return forks_.size() - 1;
}

// Links each lane to those that the move can turn it into. Lanes have the waiting men first.
MovePlan::Programs MovePlan::compile(const LaneMove& move, int waiting, int mover) const {
  std::array<std::vector<LaneLink>, 3> links;
  int index = 0;
  for (const Lane lane : lanes_.of(waiting, mover)) {
    const PointSet vacant = ~(lane.first | lane.second);
    forEachChoice(move.from != 0, move.from & lane.second, [&](PointSet origin) {
      const PointSet inReach = origin != 0 ? move.to & reach(lowestOf(origin)) : move.to;
      forEachChoice(move.to != 0, inReach & vacant, [&](PointSet target) {
        const PointSet after = (lane.second ^ origin) | target;
        const auto isFilledBefore = [&](PointSet line) {
          return containsAll(lane.second, line) && containsAll(line, origin);
        };
        const auto isFilledAfter = [&](PointSet line) {
          return containsAll(after, line) && containsAll(line, target);
        };
        const auto lines = takesBack_ ? std::ranges::count_if(move.lines, isFilledBefore)
                                      : std::ranges::count_if(move.lines, isFilledAfter);
        if (lines > 0 && (takesBack_ ? std::ranges::any_of(move.linesLeft, isFilledAfter)
                                     : std::ranges::any_of(move.linesLeft, isFilledBefore)))
          return;
        links.at(std::min(lines, mostEarned_))
            .push_back({.to = index, .from = lanes_.indexOf(lane.first, after)});
      });
    });
    ++index;
  }
  const int width = lanes_.width(waiting, mover + int{move.to != 0} - int{move.from != 0});
  Programs programs;
  for (std::size_t earned = 0; earned < links.size(); ++earned) {
    programs.at(earned) = {std::move(links.at(earned)), width, lanes_.vector()};
  }
  return programs;
}

void MovePlan::prepare(Sector sector, const Threads& threads) {
  struct Task {
    int waiting;
    int mover;
    std::size_t laneMove;
  };
  std::vector<Task> tasks;
  for (int onLanes = 0; onLanes <= std::min(sector.mover, board_.laneCount); ++onLanes) {
    for (int others = 0; others <= std::min(sector.waiting, board_.laneCount - onLanes); ++others) {
      Compiled& compiled = compiled_[others][onLanes];
      compiled.programs.resize(laneMoves_.size());
      compiled.isDone.resize(laneMoves_.size());
      for (std::size_t id = 0; id < laneMoves_.size(); ++id) {
        if (fewestOnRows_[id] > sector.mover - onLanes || compiled.isDone[id]) continue;
        compiled.isDone[id] = true;
        tasks.push_back({.waiting = others, .mover = onLanes, .laneMove = id});
      }
    }
  }
  threads.forEach(tasks.size(), [&](std::size_t index, int /*thread*/) {
    const Task& task = tasks[index];
    compiled_[task.waiting][task.mover].programs[task.laneMove] =
        compile(*laneMoves_[task.laneMove], task.waiting, task.mover);
  });
}

}  // namespace morris
