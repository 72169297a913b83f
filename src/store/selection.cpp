#include "store/selection.h"

#include <algorithm>

namespace morris {
namespace {

/// Of two sectors that lead to each other, one is kept.
Storage storageInCycle(const Rules& rules, Sector sector, bool isFirstFormat) {
  const auto [fewer, more] = std::minmax({sector.moverLeft(), sector.waitingLeft()});
  // With few men most positions are draws, and the weaker side's have the fewest exceptions.
  const bool keepsWeaker = 4 * more <= rules.board.size() && !isFirstFormat;
  if (fewer != more) {
    return sector.moverLeft() == (keepsWeaker ? fewer : more) ? Storage::whole : Storage::counts;
  }
  if (isFirstFormat) return Storage::whole;
  if (sector.moverHand == sector.waitingHand) return Storage::part;
  return sector.moverHand > sector.waitingHand ? Storage::whole : Storage::counts;
}

/// The last plies of placing are the largest tables of all; the early ones cost next to nothing.
bool keepsPlacing(int inHand, bool isFirstFormat) {
  return isFirstFormat ? inHand % 3 == 0 || inHand >= 8 : inHand % 4 == 0 || inHand >= 11;
}

}  // namespace

Storage storageOf(const Rules& rules, Sector sector, std::uint32_t format) {
  const bool isFirstFormat = format == 1;
  if (!sector.isPlacing() || rules.placeOrMove) return storageInCycle(rules, sector, isFirstFormat);
  const bool isKept = sector.moverHand == 0 || keepsPlacing(sector.inHand(), isFirstFormat);
  return isKept ? Storage::whole : Storage::counts;
}

}  // namespace morris
