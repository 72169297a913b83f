#pragma once

#include <algorithm>
#include <vector>

#include "game/sector.h"
#include "solve/sector/layout/split_board.h"

namespace morris {

/// The rules of steps and captures for single positions in the solver's numbering. A mill must
/// always take a man if there is one.
class Mills {
 public:
  Mills(const Rules& rules, const SplitBoard& board);

  PointSet points() const { return points_; }
  PointSet placeable() const { return placeable_; }
  /// Where a man can step from this point, and so where he can have come from.
  PointSet reach(Point point, bool flies) const {
    return flies ? points_ : board_.neighbours[point];
  }

  // These two have no branch, so that the compiler tests several lines at once.
  PointSet inLines(PointSet men) const {
    PointSet found = 0;
    for (const PointSet line : board_.lines) found |= (line & ~men) == 0 ? line : 0;
    return found;
  }
  /// The points that some line lacks, if the men hold all its others.
  PointSet gapsIn(PointSet men) const {
    PointSet gaps = 0;
    for (const PointSet line : board_.lines) {
      const PointSet missing = line & ~men;
      gaps |= (missing & (missing - 1)) == 0 ? missing : 0;
    }
    return gaps;
  }

  /// How many men the lines through the point take.
  int earned(PointSet men, Point point) const {
    int lines = 0;
    for (const PointSet line : linesThrough_[point]) lines += containsAll(men, line) ? 1 : 0;
    return std::min(lines, mostTaken_);
  }

  /// Whether one of the men stands in a line, and would stand in one after the step.
  bool joinsMills(PointSet men, Ban step) const {
    return earned(men, step.from) > 0 && earned(men ^ only(step.from) ^ only(step.to), step.to) > 0;
  }

  /// Visits the men that each way of taking so many leaves. With none to take, that is once.
  template <class Visit>
  void forEachRemainder(PointSet men, int taken, Visit visit) const {
    if (men == 0) return visit(men);
    for (const Point first : PointsOf(removable(men))) {
      const PointSet left = men ^ only(first);
      if (taken == 1 || left == 0) {
        visit(left);
        continue;
      }
      for (const Point second : PointsOf(removable(left))) visit(left ^ only(second));
    }
  }

 private:
  PointSet removable(PointSet men) const {
    const PointSet exposed = protects_ ? men & ~inLines(men) : men;
    return exposed != 0 ? exposed : men;
  }

  const SplitBoard& board_;
  PointSet points_;
  PointSet placeable_;
  int mostTaken_;
  bool protects_;
  std::vector<std::vector<PointSet>> linesThrough_;
};

}  // namespace morris
