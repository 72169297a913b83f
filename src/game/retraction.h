#pragma once

#include <vector>

#include "game/moves.h"
#include "game/sector.h"

namespace morris {

/// The positions of `sector` from which a legal move leads to `after`. Some may come twice.
std::vector<Position> positionsBefore(const Rules& rules, const Position& after, Sector sector);

}  // namespace morris
