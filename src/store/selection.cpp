#include "store/selection.h"

#include <cstdlib>

namespace morris {
namespace {

/// Of two sectors that lead to each other, one is kept.
Storage storageInCycle(Sector sector, bool isFirstFormat) {
  const int lead = sector.moverLeft() - sector.waitingLeft();
  // The values of a side that is one man behind vary less than those of its opponent.
  if (std::abs(lead) == 1 && !isFirstFormat) return lead < 0 ? Storage::whole : Storage::counts;
  if (lead != 0) return lead > 0 ? Storage::whole : Storage::counts;
  if (isFirstFormat) return Storage::whole;
  if (sector.moverHand > sector.waitingHand) return Storage::counts;
  return sector.isPlacing() ? Storage::whole : Storage::part;
}

/// The last plies of placing are the largest tables of all; the early ones cost next to nothing.
bool keepsPlacing(int inHand, bool isFirstFormat) {
  return isFirstFormat ? inHand % 3 == 0 || inHand >= 8 : inHand % 4 == 0 || inHand >= 11;
}

}  // namespace

Storage storageOf(const Rules& rules, Sector sector, std::uint32_t format) {
  const bool isFirstFormat = format == 1;
  if (!sector.isPlacing() || rules.placeOrMove) return storageInCycle(sector, isFirstFormat);
  const bool isKept = sector.moverHand == 0 || keepsPlacing(sector.inHand(), isFirstFormat);
  return isKept ? Storage::whole : Storage::counts;
}

}  // namespace morris
