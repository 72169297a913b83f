#include "solve/sector/bans/mills.h"

namespace morris {

Mills::Mills(const Rules& rules, const SplitBoard& board)
    : board_(board),
      points_(board.lanePoints | board.rowPoints),
      placeable_(points_ & ~board.numberings.front().ofSet(rules.noPlacingOn)),
      mostTaken_(rules.mostTaken()),
      protects_(rules.millsProtect != Protection::never),
      linesThrough_(sizeOf(points_)) {
  for (const PointSet line : board.lines) {
    for (const Point point : PointsOf(line)) linesThrough_[point].push_back(line);
  }
}

}  // namespace morris
