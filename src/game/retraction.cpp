#include "game/retraction.h"

#include <algorithm>

#include "game/bans.h"

namespace morris {

std::vector<Position> positionsBefore(const Rules& rules, const Position& after, Sector sector) {
  std::vector<Position> found;
  const auto tryOne = [&](const Position& before) {
    const auto leadsThere = [&](Move move) { return play(rules, before, move) == after; };
    if (std::ranges::any_of(legalMoves(rules, before), leadsThere)) found.push_back(before);
  };
  const PointSet empty = rules.board.points() & ~after.occupied();
  const int taken = sector.waiting - sizeOf(after.mover);
  const auto tryMen = [&](PointSet mover) {
    forEachSubset(empty & ~mover, taken, [&](PointSet victims) {
      const Position before = sector.position(mover, after.mover | victims, opposite(after.toMove));
      if (Sector::of(before) != sector) return;
      if (rules.hasBans()) {
        std::ranges::for_each(withAnyBans(rules, before), tryOne);
      } else {
        tryOne(before);
      }
    });
  };
  if (rules.passes()) tryMen(after.waiting);
  const bool wasStep = Sector::of(after).waitingHand == sector.moverHand;
  const PointSet arrivals =
      taken > 0 ? rules.inLines(after.waiting, opposite(after.toMove)) : after.waiting;
  for (const Point to : PointsOf(arrivals)) {
    if (!wasStep) {
      tryMen(after.waiting ^ only(to));
      continue;
    }
    // A man can go back the way that he came, unless he hopped over one that was then taken.
    const PointSet origins = taken > 0 ? empty : stepsFrom(rules, turned(after), to);
    for (const Point from : PointsOf(origins)) tryMen(after.waiting ^ only(to) ^ only(from));
  }
  return found;
}

}  // namespace morris
