#pragma once

#include <array>
#include <vector>

#include "solve/sector/passes/engine.h"

namespace morris {

/// The steps of a sector's mover that take no man, in the solver's numbering.
class QuietSteps {
 public:
  QuietSteps(const Engine& engine, Sector sector);

  /// Where a man can step from this point, and so where he can have come from.
  PointSet reach(Point point) const { return reach_[point]; }
  /// The same for any of these points.
  PointSet reachOfAny(PointSet points) const {
    return reachByByte_[0][points & 255] | reachByByte_[1][points >> 8 & 255] |
           reachByByte_[2][points >> 16 & 255] | reachByByte_[3][points >> 24];
  }

  /// Whether a line would take a man of these, or win.
  bool lineActsOn(PointSet waiting) const { return !canBeSafe_ || hasRemovable(waiting); }
  bool isInLine(PointSet men, Point point) const {
    bool isIn = false;
    for (const PointSet line : linesThrough_[point]) isIn |= containsAll(men, line);
    return isIn;
  }

 private:
  bool hasRemovable(PointSet waiting) const;

  const Engine& engine_;
  Sector sector_;
  bool canBeSafe_;
  std::array<PointSet, maxPoints> reach_{};
  std::array<std::array<PointSet, 256>, 4> reachByByte_{};
  /// All as long, so that the loop over them is predicted. Whole boards fill them up.
  std::array<std::vector<PointSet>, maxPoints> linesThrough_;
};

}  // namespace morris
