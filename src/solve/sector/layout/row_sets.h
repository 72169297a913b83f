#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "game/subsets.h"
#include "solve/sector/layout/split_board.h"

namespace morris {

/// Squeezes sets within a mask into the lowest bits and back, a byte at a time. Tables do it as
/// fast as this solver needs, on processors with a slow `pext` or none.
class Packer {
 public:
  explicit Packer(PointSet mask);

  PointSet pack(PointSet set) const {
    const auto part = [&](int byte) {
      return PointSet{tables_[byte]->packed[set >> 8 * byte & 255]} << shifts_[byte];
    };
    const PointSet low = tables_[0]->packed[set & 255] | part(1);
    return set >> 16 == 0 ? low : low | part(2) | part(3);
  }

  PointSet unpack(PointSet packed) const {
    const auto part = [&](int byte) {
      return PointSet{tables_[byte]->unpacked[packed >> shifts_[byte] & 255]} << 8 * byte;
    };
    const PointSet low = tables_[0]->unpacked[packed & 255] | part(1);
    return packed >> shifts_[2] == 0 ? low : low | part(2) | part(3);
  }

 private:
  struct ByteMap {
    std::array<std::uint8_t, 256> packed;
    std::array<std::uint8_t, 256> unpacked;
  };

  std::array<const ByteMap*, 4> tables_{};
  std::array<std::uint8_t, 4> shifts_{};
};

/// One side's men on the row points, as the least of their images. A table has a group of rows for
/// each, with a row for each set of the other side's men on the row points left free.
struct alignas(64) RowGroup {
  PointSet men;
  int onRows;
  std::uint32_t index;   ///< among the groups with as many men
  std::uint32_t number;  ///< among all groups, those with fewer men first
  SymmetrySet keptBy;
  Packer free;  ///< on sets shifted down past the lane points
};

/// A set's rank is its place among the sets of as many points, in rising order as numbers. This
/// knows those of the sets of the lowest bits.
class PackedRanks {
 public:
  explicit PackedRanks(int bits);

  std::uint32_t of(PointSet packed) const {
    if (packed >> rankedBits == 0) [[likely]]
      return ranks_[packed];
    return rankAmong(packed, ~PointSet{0});
  }

 private:
  static constexpr int rankedBits = 22;

  std::vector<std::uint32_t> ranks_;
};

/// The sets of up to `men` row points, ranked and sorted into groups.
class RowSets {
 public:
  struct Image {
    const RowGroup* group;
    SymmetrySet reachedBy;  ///< those that turn the set into the group's
  };

  RowSets(const SplitBoard& board, int men);

  const std::vector<RowGroup>& groups(int onRows) const { return groups_[onRows]; }

  std::uint32_t rank(PointSet set) const { return rankOfPacked(set >> laneCount_); }
  Image imageOf(int onRows, PointSet set) const {
    assert(sizeOf(set) == onRows && rank(set) < images_[onRows].size());
    return images_[onRows][rank(set)];
  }

  /// The row of `set` in its slab of the group, and back.
  std::uint32_t rowOf(const RowGroup& group, PointSet set) const {
    return rankOfPacked(packedIn(group, set));
  }
  PointSet setAt(const RowGroup& group, int onRows, std::uint32_t row) const {
    return group.free.unpack(packedAt(onRows, row)) << laneCount_;
  }

  // The two halves of that. A packed set has a bit for each row point that the group leaves free.
  PointSet packedIn(const RowGroup& group, PointSet set) const {
    assert((set & group.men) == 0);
    return group.free.pack(set >> laneCount_);
  }
  PointSet packedAt(int onRows, std::uint32_t row) const { return packed_[onRows][row]; }
  std::uint32_t rankOfPacked(PointSet packed) const { return ranks_.of(packed); }

 private:
  int laneCount_;
  PackedRanks ranks_;
  std::vector<std::vector<PointSet>> packed_;
  std::vector<std::vector<RowGroup>> groups_;
  std::vector<std::vector<Image>> images_;
};

}  // namespace morris
