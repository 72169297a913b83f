#include "solve/sector/bans/ban_layout.h"

namespace morris {

BanLayout::BanLayout(const Rules& itsRules, const Layout& itsLayout)
    : rules(itsRules), layout(itsLayout) {
  for (int men = 0; men <= rules.mostMen(); ++men) {
    for (int hand = 0; men + hand <= rules.mostMen(); ++hand) {
      const Side side = moverOf({.mover = men, .moverHand = hand});
      blocks_.try_emplace(side, layout, mills, side.first, side.second);
    }
  }
}

BanLayout::Side BanLayout::moverOf(Sector sector) const {
  if (!rules.mayStep(sector.moverHand)) return {0, false};
  return {sector.mover, rules.movesAnywhere(sector.moverLeft())};
}

BanShape BanLayout::ofMover(Sector sector) const {
  return {.blocks = &blocks_.at(moverOf(sector)),
          .ranks = &ranks_,
          .others = sector.waiting,
          .blockSize = choose(rules.board.size() - sector.mover - 1, sector.waiting)};
}

}  // namespace morris
