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
  return rules.hasLimit() && rules.moving != Moving::none &&
         (rules.captures() || !rules.placesFirst());
}

/// The most plies that a stretch may take there, which may be Value::endless.
template <class SectorOrPosition>
int limitIn(const Rules& rules, const SectorOrPosition& where) {
  return limitAt(rules, where).value_or(Value::endless);
}

/// No side is down to three men in fewer plies.
inline int pliesToEndgame(const Rules& rules, Sector sector) {
  const auto mills = [most = std::max(rules.mostTaken(), 1)](int menLeft) {
    return std::max(menLeft - fewestMen + most - 1, 0) / most;
  };
  return std::max(std::min(2 * mills(sector.waitingLeft()) - 1, 2 * mills(sector.moverLeft())), 0);
}

/// A game that ends within so many plies of this sector and clock is sure to beat the limits. If
/// the rules need no tables for them, no longer one does.
inline int pliesWithinLimit(const Rules& rules, Sector sector, int clock) {
  const int limit = limitIn(rules, sector);
  if (clock >= limit) return 0;
  const int placements =
      rules.placesFirst() ? std::min(2 * sector.moverHand, 2 * sector.waitingHand + 1) : 0;
  const int withinOwn = placements > 0 ? placements + limit : limit - clock;
  const int last = rules.lastLimit().value_or(limit);
  if (last == limit) return withinOwn;
  return std::min(withinOwn, std::max(placements, pliesToEndgame(rules, sector)) + last);
}

/// For the side that makes the move in the position, counting it, if it leads to one of value
/// `next`.
constexpr Value valueOfMove(const Rules& /*rules*/, const Position& /*position*/, Move /*move*/,
                            Value next) {
  return next.forPreviousMover();
}

inline Stretch valueOfMove(const Rules& rules, const Position& position, Move move, Stretch next) {
  Stretch value = next.forPreviousMover();
  if (!value.isDraw() && !move.isReversible()) value.plies = 1;
  return value.plies <= limitIn(rules, position) ? value : Stretch::draw();
}

}  // namespace morris
