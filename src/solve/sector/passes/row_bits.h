#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solve/sector/layout/row_sets.h"

namespace morris {

/// Bit `n` stands for the `n`th of up to 64 rows.
using RowMask = std::uint64_t;

/// Up to 64 rows of a slab, turned on their side: for each row point, the rows that have a man on
/// it. A few instructions then find all those with a given move or line.
class RowBits {
 public:
  static constexpr std::size_t capacity = 64;

  void start(const SplitBoard& board, const RowGroup& group) {
    bitOf_.fill(noBit);
    for (int bit = 0; const Point point : PointsOf(board.rowPoints & ~group.men)) {
      bitOf_[point] = static_cast<std::uint8_t>(bit++);
    }
  }

  void fill(const RowSets& sets, int onRows, std::span<const std::uint32_t> rows) {
    assert(!rows.empty() && rows.size() <= capacity);
    all_ = ~RowMask{0} >> (capacity - rows.size());
    having_.fill(0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      packed_[index] = sets.packedAt(onRows, rows[index]);
      for (const Point bit : PointsOf(packed_[index])) having_[bit] |= RowMask{1} << index;
    }
  }

  RowMask all() const { return all_; }
  RowMask having(Point point) const { return having_[bitOf_[point]]; }
  RowMask havingAll(PointSet points) const {
    if (points == 0) return all_;
    // There are mostly one or two, and a loop over those could not be predicted.
    const auto highest = static_cast<Point>(std::bit_width(points) - 1);
    RowMask rows = having(highest) & having(lowestOf(points));
    const PointSet between = points & (points - 1) & ~only(highest);
    for (const Point point : PointsOf(between)) rows &= having(point);
    return rows;
  }
  /// Those in which neither side has a man on the point.
  RowMask vacant(Point point) const { return bitOf_[point] == noBit ? 0 : all_ & ~having(point); }

  /// See RowSets::packedIn().
  PointSet packed(int index) const { return packed_[index]; }
  PointSet packedPoint(Point point) const { return only(bitOf_[point]); }

 private:
  /// For the points of the group's own men. No board has as many row points.
  static constexpr std::uint8_t noBit = maxPoints - 1;

  std::array<std::uint8_t, maxPoints> bitOf_{};
  std::array<RowMask, maxPoints> having_{};
  std::array<PointSet, capacity> packed_{};
  RowMask all_ = 0;
};

}  // namespace morris
