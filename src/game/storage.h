#pragma once

// Which values a large game's database keeps. A probe recovers the rest by a short search, which
// ends because every round of quiet moves meets a value that is kept. Every file of outcomes is
// held to this choice, so no sector may be added to it for them.

#include <cstdint>

#include "game/sector.h"

namespace morris {

/// How much of a sector its file holds.
enum class Storage : std::uint8_t {
  counts,
  part,  ///< the values of the positions that are not isLeftOut()
  whole,
};

Storage storageOf(const Rules& rules, Sector sector);

/// In a sector whose steps lead back to it, by the two sides' numbers of men on any fixed set of
/// points. A step takes at most one man off that set, so none leads from one such position to
/// another.
constexpr bool isLeftOut(int mover, int waiting) { return mover > waiting; }

}  // namespace morris
