#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/sector/passes/row_bits.h"
#include "solve/sector/programs/kernels.h"
#include "solve/sector/programs/move_plan.h"

namespace morris {

/// Finds the rows that the moves of some rows lead to. They are sorted by their program, so that
/// the inner loops repeat alike and the processor predicts their branches. For one thread.
class StepFinder {
 public:
  StepFinder(const Layout& layout, const MovePlan& plan)
      : layout_(layout), plan_(plan), byLaneMove_(plan.laneMoveCount()) {}

  void start(const RowGroup& waiting) { bits_.start(layout_.board, waiting); }

  /// Calls `visit(laneMove, links)`. A link's `to` is a place in `rows`, which are of one slab.
  template <class Visit>
  void forEachLaneMove(int onRows, std::span<const std::uint32_t> rows, Visit visit) {
    find(onRows, rows);
    for (const std::uint32_t laneMove : used_) {
      Found& found = byLaneMove_[laneMove];
      visit(laneMove, RowLinks(found.links.data(), found.count));
      found.count = 0;
    }
    used_.clear();
  }

 private:
  struct Found {
    std::vector<RowLink> links;
    std::size_t count = 0;
  };

  void find(int onRows, std::span<const std::uint32_t> rows);
  void follow(std::uint32_t fork, RowMask rows);

  const Layout& layout_;
  const MovePlan& plan_;
  RowBits bits_;
  std::uint32_t firstPlace_ = 0;  ///< of the rows in `bits_`
  PointSet flipped_ = 0;          ///< what the step changes in a packed set
  std::vector<Found> byLaneMove_;
  std::vector<std::uint32_t> used_;
};

}  // namespace morris
