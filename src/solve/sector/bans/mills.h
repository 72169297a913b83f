#pragma once

#include <algorithm>

#include "game/moves.h"
#include "game/sector.h"
#include "solve/sector/layout/split_board.h"

namespace morris {

/// The moves of single positions in the solver's numbering, with the captures apart. A mill must
/// always take a man if there is one.
class Mills {
 public:
  Mills(const Rules& rules, const SplitBoard& board)
      : rules_(rules),
        board_(board),
        placeable_(board.points() & ~board.numberings.front().ofSet(rules.noPlacingOn)),
        mostTaken_(rules.mostTaken()) {}

  /// How many men the lines through the point take.
  int earned(PointSet men, Point point) const {
    return std::min(board_.lines.filled(men, point), mostTaken_);
  }
  bool joinsMills(PointSet men, Ban step) const {
    return board_.lines.areJoinedBy(men, step.from, step.to);
  }

  /// The men after a step, and how many they take of the other side's `others`.
  struct Stepped {
    PointSet men;
    int taken;
  };
  Stepped after(PointSet men, Ban step, int others) const {
    const PointSet moved = men ^ only(step.from) ^ only(step.to);
    return {moved, std::min(earned(moved, step.to), others)};
  }

  /// Calls `visit(moved, earned, step)` with the mover's men after each move, the men that it
  /// earns, and the step if it is from mill to mill.
  template <class Visit>
  void forEachMove(Action action, bool flies, PointSet mover, PointSet waiting, Visit visit) const {
    const PointSet empty = board_.points() ^ mover ^ waiting;
    const PointSet gaps = board_.lines.gapsIn(mover);
    if (action == Action::place) {
      for (const Point to : PointsOf(empty & placeable_))
        visit(mover | only(to), contains(gaps, to) ? earned(mover | only(to), to) : 0, Ban());
      return;
    }
    for (const Point to : PointsOf(empty)) {
      for (const Point from : PointsOf(board_.reach(to, flies) & mover)) {
        const PointSet moved = mover ^ only(from) ^ only(to);
        const int men = contains(gaps, to) ? earned(moved, to) : 0;
        visit(moved, men, men > 0 && earned(mover, from) > 0 ? Ban{from, to} : Ban());
      }
    }
  }

  /// Visits the men that each way of taking so many leaves. With none to take, that is once.
  template <class Visit>
  void forEachRemainder(PointSet men, int taken, Visit visit) const {
    if (men == 0 || taken == 0) return visit(men);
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
  PointSet removable(PointSet men) const { return removableAmong(rules_, board_.lines, men); }

  const Rules& rules_;
  const SplitBoard& board_;
  PointSet placeable_;
  int mostTaken_;
};

}  // namespace morris
