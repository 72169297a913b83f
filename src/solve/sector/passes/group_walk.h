#pragma once

#include <array>
#include <cstdint>

#include "solve/sector/passes/engine.h"

namespace morris {

/// Finds single bytes in one group of a table, as the second side's men step about.
class GroupWalk {
 public:
  /// Where a position is: the sum of a part for each man, so that a step is two additions.
  ///
  ///     bits 48 up: men on the row points | 32 up: Lanes::code() | 0 up: RowSets::packedIn()
  using Key = std::uint64_t;

  GroupWalk(const Layout& layout, const Shape& shape, const RowGroup& group) : layout_(layout) {
    const SplitBoard& board = layout.board;
    for (const Point point : PointsOf(board.lanePoints)) parts_[point] = laneKey(0, only(point));
    for (int bit = 0; const Point point : PointsOf(board.rowPoints & ~group.men)) {
      parts_[point] = Key{1} << 48 | only(bit++);
    }
    for (int onRows = 0; onRows <= shape.second(); ++onRows) {
      const Shape::Slab& slab = shape.slab(group.onRows, onRows);
      slabs_[onRows] = {slab.startIn(group), slab.width};
    }
  }

  Key keyOf(PointSet firstOnLanes, PointSet second) const {
    Key key = laneKey(firstOnLanes, 0);
    for (const Point point : PointsOf(second)) key += parts_[point];
    return key;
  }
  Key afterStep(Key key, Point from, Point to) const { return key - parts_[from] + parts_[to]; }

  std::size_t offsetOf(Key key) const {
    const auto [start, width] = slabs_[key >> 48];
    return start + layout_.sets.rankOfPacked(static_cast<PointSet>(key)) * width +
           layout_.lanes.indexOfCode(static_cast<std::uint16_t>(key >> 32));
  }

 private:
  struct Slab {
    std::size_t start;
    std::size_t width;
  };

  Key laneKey(PointSet first, PointSet second) const {
    return static_cast<Key>(layout_.lanes.code(first, second)) << 32;
  }

  const Layout& layout_;
  std::array<Key, maxPoints> parts_{};
  std::array<Slab, maxPoints + 1> slabs_{};
};

}  // namespace morris
