#pragma once

#include <map>
#include <string>

#include "game/game.h"

namespace morris {

/// Why a move is not legal in this game, such as "b2 is occupied". It calls the points in `aliases`
/// by those names.
std::string whyIllegal(const Game& game, Move move,
                       const std::map<Point, std::string>& aliases = {});

}  // namespace morris
