#pragma once

#include <string>

#include "game/game.h"

namespace morris {

/// The reason why a move is not legal in this game, such as "b2 is occupied".
std::string whyIllegal(const Game& game, Move move);

}  // namespace morris
