#include "solve/sector/layout/row_sets.h"

#include <algorithm>

namespace morris {

Packer::Packer(PointSet mask) {
  static const auto tables = [] {
    std::vector<ByteMap> all(256);
    for (PointSet byteMask = 0; byteMask < 256; ++byteMask) {
      // Counting through the subsets of a mask visits them in the order of their packed forms.
      PointSet set = 0;
      for (int packed = 0; packed < 256; ++packed, set = (set - byteMask) & byteMask) {
        all[byteMask].unpacked[packed] = static_cast<std::uint8_t>(set);
        if (packed >> sizeOf(byteMask) == 0)
          all[byteMask].packed[set] = static_cast<std::uint8_t>(packed);
      }
    }
    return all;
  }();
  for (int byte = 0; byte < 4; ++byte) {
    tables_[byte] = &tables[mask >> 8 * byte & 255];
    shifts_[byte] = static_cast<std::uint8_t>(sizeOf(mask & firstPoints(8 * byte)));
  }
}

PackedRanks::PackedRanks(int bits) : ranks_(std::size_t{1} << std::clamp(bits, 0, rankedBits)) {
  std::array<std::uint32_t, maxPoints + 1> seen{};
  for (PointSet packed = 0; packed < ranks_.size(); ++packed)
    ranks_[packed] = seen[sizeOf(packed)]++;
}

RowSets::RowSets(const SplitBoard& board, int men)
    : laneCount_(board.laneCount),
      ranks_(board.rowCount),
      packed_(men + 1),
      groups_(men + 1),
      images_(men + 1) {
  std::uint32_t number = 0;
  for (int onRows = 0; onRows <= men; ++onRows) {
    std::vector<RowGroup>& groups = groups_[onRows];
    groups.reserve(board.classes(board.rowPoints, onRows));  // images point into it
    forEachSubset(board.rowPoints, onRows, [&](PointSet set) {
      const SymmetrySet reachedBy = board.toLeastImage(set, board.allSymmetries());
      const PointSet least = board.symmetries[std::countr_zero(reachedBy)].ofSet(set);
      if (least == set) {
        groups.push_back({.men = set,
                          .onRows = onRows,
                          .index = static_cast<std::uint32_t>(groups.size()),
                          .number = number++,
                          .keptBy = reachedBy,
                          .free = Packer((board.rowPoints & ~set) >> laneCount_)});
      }
      packed_[onRows].push_back(set >> laneCount_);
      images_[onRows].push_back(
          {.group = least == set ? &groups.back() : imageOf(onRows, least).group,
           .reachedBy = reachedBy});
    });
  }
}

}  // namespace morris
