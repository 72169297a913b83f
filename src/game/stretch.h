#pragma once

// A stretch is the plies up to and including the next placement or capture, or to the game's end.
// The move limit bounds each stretch, and starts afresh after it.
//
// A Stretch is the outcome with the move limit applied and the clock at 0. Its
// plies are those of the first stretch, which the winner shortens and the loser draws out. With
// the clock at c, that outcome holds if c + plies is within the limit, and else the game is drawn.

#include "game/moves.h"
#include "game/sector.h"

namespace morris {

/// Whether it takes tables of stretches to apply the move limit. Where nothing is captured and all
/// placements come first, the length of a win tells enough.
inline bool needsLimitTables(const Rules& rules) {
  return rules.moveLimit && rules.moving != Moving::none &&
         (rules.captures() || !rules.placesFirst());
}

/// A game that ends within so many plies of this sector and clock is sure to beat the limit. If
/// the rules need no tables for it, no longer one does.
inline int pliesWithinLimit(const Rules& rules, Sector sector, int clock, int limit) {
  const int placements = std::min(2 * sector.moverHand, 2 * sector.waitingHand + 1);
  if (clock >= limit) return 0;
  return placements > 0 && rules.placesFirst() ? placements + limit : limit - clock;
}

/// For the side that makes the move, counting it, if it leads to a position of value `next`.
constexpr Value valueOfMove(const Rules& /*rules*/, Move /*move*/, Value next) {
  return next.forPreviousMover();
}

constexpr Stretch valueOfMove(const Rules& rules, Move move, Stretch next) {
  Stretch value = next.forPreviousMover();
  if (!value.isDraw() && !move.isReversible()) value.plies = 1;
  return value.plies <= rules.moveLimit ? value : Stretch::draw();
}

}  // namespace morris
