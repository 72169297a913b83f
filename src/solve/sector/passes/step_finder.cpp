#include "solve/sector/passes/step_finder.h"

#include <algorithm>
#include <bit>

namespace morris {

void StepFinder::find(int onRows, std::span<const std::uint32_t> rows) {
  for (firstPlace_ = 0; firstPlace_ < rows.size(); firstPlace_ += RowBits::capacity) {
    const auto left = rows.subspan(firstPlace_);
    bits_.fill(layout_.sets, onRows, left.first(std::min(left.size(), RowBits::capacity)));
    for (const MovePlan::Step step : plan_.steps()) {
      RowMask able = bits_.all();
      flipped_ = 0;
      if (step.from != MovePlan::offRows) {
        able &= bits_.having(step.from);
        flipped_ |= bits_.packedPoint(step.from);
      }
      if (step.to != MovePlan::offRows) {
        able &= bits_.vacant(step.to);
        flipped_ |= bits_.packedPoint(step.to);
      }
      if (able != 0) follow(step.fork, able);
    }
  }
}

void StepFinder::follow(std::uint32_t fork, RowMask rows) {
  const MovePlan::Fork* at = &plan_.fork(fork);
  for (; at->needs != 0; at = &plan_.fork(at->ifNot)) {
    const RowMask held = rows & bits_.havingAll(at->needs);
    if (held != 0) follow(at->ifHeld, held);
    rows ^= held;
    if (rows == 0) return;
  }
  Found& found = byLaneMove_[at->laneMove];
  if (found.count == 0) used_.push_back(at->laneMove);
  if (found.links.size() < found.count + RowBits::capacity) {
    found.links.resize(2 * found.count + RowBits::capacity);
  }
  // Copies, which the stores below cannot alias.
  const std::uint32_t firstPlace = firstPlace_;
  const PointSet flipped = flipped_;
  const RowSets& sets = layout_.sets;
  RowLink* next = &found.links[found.count];
  for (; rows != 0; rows &= rows - 1) {
    const int index = std::countr_zero(rows);
    *next++ = {.to = firstPlace + index, .from = sets.rankOfPacked(bits_.packed(index) ^ flipped)};
  }
  found.count = next - found.links.data();
}

}  // namespace morris
