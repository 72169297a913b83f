#include "solve/sector/bans/ban_blocks.h"

#include <bit>

namespace morris {

BanBlocks::BanBlocks(const Layout& layout, const Mills& mills, int men, bool flies)
    : layout_(layout) {
  const auto addBlocksOf = [&](PointSet set) {
    if (symmetryFor(set).ofSet(set) != set) return;
    for (const Point from : PointsOf(mills.inLines(set))) {
      for (const Point to : PointsOf(mills.reach(from, flies) & ~set)) {
        if (!mills.joinsMills(set, {from, to})) continue;
        blocks_.push_back({.men = set,
                           .step = {from, to},
                           .free = mills.points() & ~set & ~only(to),
                           .number = static_cast<std::uint32_t>(blocks_.size())});
      }
    }
  };
  for (int onRows = 0; onRows <= men; ++onRows) {
    for (const RowGroup& group : layout.sets.groups(onRows)) {
      forEachSubset(layout.board.lanePoints, men - onRows,
                    [&](PointSet onLanes) { addBlocksOf(group.men | onLanes); });
    }
  }
  for (const BanBlock& block : blocks_) {
    if (firstOf_.try_emplace(block.men, &block).second) families_.emplace_back(&block, 0);
    families_.back() = {families_.back().data(), &block + 1};
  }
}

// It leads to the men's group, and of those that do it gives the least image.
const Permutation& BanBlocks::symmetryFor(PointSet men) const {
  const std::vector<Permutation>& symmetries = layout_.board.symmetries;
  const PointSet onRows = men & layout_.board.rowPoints;
  SymmetrySet left = layout_.sets.imageOf(sizeOf(onRows), onRows).reachedBy;
  const Permutation* least = &symmetries[std::countr_zero(left)];
  while ((left &= left - 1) != 0) {
    const Permutation& other = symmetries[std::countr_zero(left)];
    if (other.ofSet(men) < least->ofSet(men)) least = &other;
  }
  return *least;
}

BanBlocks::Image BanBlocks::find(PointSet men, Ban step) const {
  const Permutation& symmetry = symmetryFor(men);
  const Ban image = step.image(symmetry);
  const BanBlock* block = firstOf_.at(symmetry.ofSet(men));
  while (block->step != image) ++block;
  assert(block->men == symmetry.ofSet(men));
  return {block, &symmetry};
}

}  // namespace morris
