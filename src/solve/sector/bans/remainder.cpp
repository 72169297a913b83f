#include "solve/sector/bans/remainder.h"

#include <bit>

namespace morris {

void findRemainders(const BanLayout& bans, const BanBlock& block, Sector next, Entries entries,
                    std::vector<Remainder>& found) {
  const Layout& layout = bans.layout;
  const BanBlocks& blocks = *bans.ofMover(next).blocks;
  found.clear();
  bans.mills.forEachRemainder(block.men, sizeOf(block.men) - next.mover, [&](PointSet men) {
    if (std::ranges::count(found, men, &Remainder::men) > 0) return;
    const PointSet onRows = men & layout.board.rowPoints;
    const auto [group, toGroup] = layout.sets.imageOf(sizeOf(onRows), onRows);
    const SymmetrySet toBlocks = symmetriesToBlocks(layout, men);
    const Ban ban = bans.mills.joinsMills(men, block.step) ? block.step : Ban();
    for (SymmetrySet left = entries == Entries::all ? toGroup : toBlocks & -toBlocks; left != 0;
         left &= left - 1) {
      const int number = std::countr_zero(left);
      const Permutation& symmetry = layout.board.symmetries[number];
      found.push_back({men, group, &symmetry, symmetry.ofSet(men ^ onRows), ban});
      if (ban && (toBlocks & left & -left) != 0)
        found.back().block = blocks.find(men, ban, number).block;
    }
  });
}

}  // namespace morris
