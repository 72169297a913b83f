#include "solve/sector/bans/ban_layout.h"

namespace morris {

BanLayout::BanLayout(const Rules& itsRules, const Layout& itsLayout)
    : rules(itsRules), layout(itsLayout) {
  for (int men = 0; men <= rules.mostMen(); ++men) {
    for (const bool flies : {false, true}) blocks_.try_emplace({men, flies});
  }
}

BanLayout::Steppers BanLayout::moverOf(Sector sector) const {
  if (!rules.mayStep(sector.moverHand)) return {0, false};
  return {sector.mover, rules.movesAnywhere(sector.moverLeft())};
}

BanShape BanLayout::ofMover(Sector sector) const {
  const Steppers steppers = moverOf(sector);
  Blocks& its = blocks_.at(steppers);
  std::call_once(its.made, [&] {
    its.blocks = std::make_unique<const BanBlocks>(layout, mills, steppers.first, steppers.second);
  });
  return {.blocks = its.blocks.get(),
          .ranks = &ranks_,
          .others = sector.waiting,
          .blockSize = choose(rules.board.size() - sector.mover - 1, sector.waiting)};
}

}  // namespace morris
