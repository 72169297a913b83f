#include "solve/sector/bans/ban_blocks.h"

#include <bit>

namespace morris {

// Of those that lead to the group, the ones that give the least image.
SymmetrySet symmetriesToBlocks(const Layout& layout, PointSet men) {
  const PointSet onRows = men & layout.board.rowPoints;
  const SymmetrySet toGroup = layout.sets.imageOf(sizeOf(onRows), onRows).reachedBy;
  return std::has_single_bit(toGroup) ? toGroup : layout.board.toLeastImage(men, toGroup);
}

BanBlocks::BanBlocks(const Layout& layout, const Mills& mills, int men, bool flies)
    : layout_(layout) {
  const SplitBoard& board = layout.board;
  const auto addBlocksOf = [&](PointSet set) {
    firstOf_.push_back(blocks_.size());
    const SymmetrySet keptBy = symmetriesToBlocks(layout, set);
    if ((keptBy & 1) == 0) return;
    for (const Point from : PointsOf(board.lines.inLines(set))) {
      for (const Point to : PointsOf(board.reach(from, flies) & ~set)) {
        if (!mills.joinsMills(set, {from, to})) continue;
        blocks_.push_back({.men = set,
                           .step = {from, to},
                           .free = board.points() & ~set & ~only(to),
                           .number = static_cast<std::uint32_t>(blocks_.size()),
                           .keptBy = keptBy});
      }
    }
  };
  for (int onRows = 0; onRows <= men; ++onRows) {
    for (const RowGroup& group : layout.sets.groups(onRows)) {
      assert(group.number == starts_.size());
      starts_.push_back(firstOf_.size());
      forEachSubset(board.lanePoints, men - onRows,
                    [&](PointSet onLanes) { addBlocksOf(group.men | onLanes); });
    }
  }
  for (const BanBlock& block : blocks_) {
    if (families_.empty() || families_.back().front().men != block.men)
      families_.emplace_back(&block, 0);
    families_.back() = {families_.back().data(), &block + 1};
  }
}

BanBlocks::Image BanBlocks::find(PointSet men, Ban step, int symmetry) const {
  const Permutation& turn = layout_.board.symmetries[symmetry];
  const Ban image = step.image(turn);
  const PointSet onRows = men & layout_.board.rowPoints;
  const RowGroup& group = *layout_.sets.imageOf(sizeOf(onRows), onRows).group;
  const std::uint32_t onLanes = rankAmong(turn.ofSet(men ^ onRows), layout_.board.lanePoints);
  const BanBlock* block = &blocks_[firstOf_[starts_[group.number] + onLanes]];
  while (block->step != image) ++block;
  assert(block->men == turn.ofSet(men));
  return {block, &turn};
}

}  // namespace morris
