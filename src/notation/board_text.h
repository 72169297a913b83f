#pragma once

#include <optional>
#include <string>

#include "game/moves.h"

namespace morris {

/// The board in characters, with coordinates: W and B are men, and `.` is an empty point. The last
/// move's target is in brackets, its origin in parentheses and its victim an `x`. Joins that the
/// grid cannot show are listed underneath. `colour` adds terminal colours.
std::string drawBoard(const Board& board, const Position& position,
                      std::optional<Move> lastMove = std::nullopt, bool colour = false);

}  // namespace morris
