#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/threads.h"
#include "game/sector.h"
#include "solve/sector/layout/lanes.h"
#include "solve/sector/programs/lane_program.h"

namespace morris {

enum class MoveKind : std::uint8_t { none, place, slide, fly };

/// Which way the passes go through a game. Values go backward: a position reads those that its
/// moves lead to. Distances go forward: it reads those that it can have come from. The side that
/// has just moved is then the mover, and its moves are those that take a move back.
enum class Direction : std::uint8_t { backward, forward };

/// All the moves of one kind, cut into what they do to the row and what they do to the lanes. The
/// programs read rows that have the waiting side first. They leave out the steps that start a ban.
class MovePlan {
 public:
  /// The moves that take a man from one row point to another. Either end is `offRows` if it is a
  /// lane point or the hand.
  struct Step {
    Point from;
    Point to;
    std::uint32_t fork;
  };
  static constexpr Point offRows = maxPoints;

  /// What a step does to the lanes depends on the lines that it can complete, and so on the mover's
  /// other men on the row points. A tree of forks asks about them, one line at a time.
  struct Fork {
    PointSet needs = 0;  ///< the row points that the line lacks; none at a leaf
    std::uint32_t ifHeld = 0;
    std::uint32_t ifNot = 0;
    std::uint32_t laneMove = 0;  ///< at a leaf
  };

  /// The moves of a step, by the number of men that their lines earn. A line that wins earns one.
  using Programs = std::array<LaneProgram, 3>;

  MovePlan(const Rules& rules, const SplitBoard& board, const Lanes& lanes, MoveKind kind,
           Direction direction);

  /// Must be called before programs() for a sector.
  void prepare(Sector sector, const Threads& threads);

  const std::vector<Step>& steps() const { return steps_; }
  const Fork& fork(std::uint32_t number) const { return forks_[number]; }
  PointSet reach(Point from) const { return board_.reach(from, kind_ != MoveKind::slide); }

  std::size_t laneMoveCount() const { return laneMoves_.size(); }
  /// By how many such a step changes the number of the mover's men on the row points.
  int growth(std::uint32_t laneMove) const { return growths_[laneMove]; }

  /// By Fork::laneMove, for rows with so many men on the lane points.
  const Programs* programs(int waiting, int mover) const {
    return compiled_[waiting][mover].programs.data();
  }

 private:
  struct LaneMove {
    PointSet from = 0;  ///< the lane points that the man may leave; none if he starts elsewhere
    PointSet to = 0;    ///< those that he may reach; none if he ends on a row point
    /// The lane points of each line that he could complete, given the men on the row points.
    std::vector<PointSet> lines;
    /// The same for the lines that he may stand in before, where that would start a ban.
    std::vector<PointSet> linesLeft;

    auto operator<=>(const LaneMove&) const = default;
  };

  struct Compiled {
    std::vector<Programs> programs;
    std::vector<bool> isDone;
  };

  /// A line without the row point at the step's own end.
  struct StepLine {
    PointSet points;
    bool isLeft;  ///< else it is completed
  };

  /// A way down the tree of a step.
  struct Branch {
    Step step;
    LaneMove move;
    PointSet held = 0;             ///< by the mover's other men
    std::vector<PointSet> missed;  ///< none of these is held whole
  };

  void addStep(Point from, Point to, PointSet fromLanes, PointSet toLanes);
  std::uint32_t addFork(Branch branch, std::span<const StepLine> lines);
  std::uint32_t addLeaf(Branch branch);
  Programs compile(const LaneMove& move, int waiting, int mover) const;

  const SplitBoard& board_;
  const Lanes& lanes_;
  MoveKind kind_;
  bool takesBack_;
  bool startsBans_;
  PointSet placeable_;
  std::ptrdiff_t mostEarned_;
  int mostMen_;
  std::vector<Step> steps_;
  std::vector<Fork> forks_;
  std::map<LaneMove, std::uint32_t> laneMoveIds_;
  std::vector<const LaneMove*> laneMoves_;
  std::vector<int> growths_;
  std::vector<int> fewestOnRows_;  ///< of the mover's men, for a lane move to occur
  std::array<std::array<Compiled, maxLanePoints + 1>, maxLanePoints + 1> compiled_;
};

}  // namespace morris
