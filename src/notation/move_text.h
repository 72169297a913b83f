#pragma once

#include <string_view>

#include "game/game.h"

namespace morris {

/// Reads a list of points, such as "a1,b2". Throws InputError.
PointSet parsePoints(const Board& board, std::string_view text);

/// Reads one move, legal or not. Throws InputError.
Move parseMove(const Board& board, std::string_view text);

/// Plays the moves that `text` lists. An illegal one throws InputError with its number, the reason
/// and the legal moves; those before it stay played.
void playMoves(Game& game, std::string_view text);

}  // namespace morris
