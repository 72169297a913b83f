#pragma once

#include <cstdint>
#include <span>

#include "game/game.h"
#include "values/oracle.h"

namespace morris {

/// Where a line captures, the risk alone ranks a move. The rest of its Trap is only shown.
enum class TrapDetail : std::uint8_t { toRank, toShow };

/// Fills in the Trap of every drawing move among those given.
void findTraps(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves,
               TrapDetail detail);

}  // namespace morris
