#include "store/selection.h"

namespace morris {
namespace {

/// Any move of the side with fewer men leads to a sector in which the mover has no fewer. The same
/// holds for the side with more of as many men in its hand.
Storage storageInCycle(Sector sector, bool isFirstFormat) {
  if (sector.moverLeft() < sector.waitingLeft()) return Storage::counts;
  if (sector.moverLeft() > sector.waitingLeft() || isFirstFormat) return Storage::whole;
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
