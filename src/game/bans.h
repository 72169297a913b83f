#pragma once

// Under mill_to_mill = "no_return", a man who has stepped from one mill to another may not step
// straight back, as long as that too would be from mill to mill. Such a ban lasts for two
// positions: his side waits in the first, and is to move in the second.

#include <vector>

#include "game/sector.h"

namespace morris {

/// The position without those of its bans that can stop no move, whether or not the game is over.
Position withLiveBans(const Rules& rules, Position position);

/// The men of the position with each pair of bans that they allow, and first with none.
std::vector<Position> withAnyBans(const Rules& rules, const Position& position);

/// A step from mill to mill, and the men that it takes: they fill one line, and another but for the
/// step's end.
struct MillPair {
  PointSet men = 0;
  Ban step;
};

/// Those that the sector's mover has the men for, sorted by their steps.
std::vector<MillPair> millPairsIn(const Rules& rules, Sector sector);

/// How many of the sector's arrangements and steps from mill to mill go together, by counting. It
/// is a little too many where a man can stand in two lines.
std::uint64_t barredArrangements(const Rules& rules, Sector sector);

}  // namespace morris
