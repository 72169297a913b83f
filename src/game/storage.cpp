#include "game/storage.h"

#include <algorithm>

namespace morris {
namespace {

/// Of two sectors that lead to each other, one is kept.
Storage storageInCycle(const Rules& rules, Sector sector) {
  const auto [fewer, more] = std::minmax({sector.moverLeft(), sector.waitingLeft()});
  // With few men most positions are draws, and the weaker side's have the fewest exceptions.
  const bool keepsWeaker = 4 * more <= rules.board.size();
  if (fewer != more) {
    return sector.moverLeft() == (keepsWeaker ? fewer : more) ? Storage::whole : Storage::counts;
  }
  if (sector.moverHand == sector.waitingHand) return Storage::part;
  return sector.moverHand > sector.waitingHand ? Storage::whole : Storage::counts;
}

}  // namespace

Storage storageOf(const Rules& rules, Sector sector) {
  if (!sector.isPlacing() || rules.placeOrMove) return storageInCycle(rules, sector);
  // The last plies of placing are the largest tables of all; the early ones cost next to nothing.
  const bool isKept = sector.moverHand == 0 || sector.inHand() % 4 == 0 || sector.inHand() >= 11;
  return isKept ? Storage::whole : Storage::counts;
}

}  // namespace morris
