#include "solve/sector/passes/quiet_steps.h"

#include <algorithm>

#include "game/moves.h"

namespace morris {

QuietSteps::QuietSteps(const Engine& engine, Sector sector)
    : engine_(engine),
      sector_(sector),
      canBeSafe_(engine.rules.captures() && engine.rules.millsProtect >= Protection::always) {
  const SplitBoard& board = engine.layout.board;
  const MovePlan& plan = engine.programs.plan(engine.rules, sector, Action::step, engine.threads);
  std::size_t mostLines = 0;
  for (const Point point : PointsOf(board.points())) {
    reach_[point] = plan.reach(point);
    auto& byByte = reachByByte_[point / 8];
    const PointSet bit = only(point % 8);
    for (PointSet lower = 0; lower < bit; ++lower)
      byByte[bit | lower] = byByte[lower] | reach_[point];
    linesThrough_[point] = board.lines.through(point);
    mostLines = std::max(mostLines, linesThrough_[point].size());
  }
  for (std::vector<PointSet>& lines : linesThrough_) lines.resize(mostLines, ~PointSet{0});
}

bool QuietSteps::hasRemovable(PointSet waiting) const {
  const PointSet points = engine_.layout.board.toPoints.ofSet(waiting);
  return removableMen(engine_.rules, sector_.position(0, points, Colour::white)) != 0;
}

}  // namespace morris
