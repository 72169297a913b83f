#pragma once

// What the page is told, from a file and from the routes alike. page/source.js has the types.

#include "finding/puzzles.h"
#include "report/json.h"

namespace morris {

/// The board and the words of a game, which need no database.
Json gameJson(const Rules& rules);
/// The members `move`, `stem`, `from`, `to` and `taken`.
Json moveJson(const Board& board, Move move);
Json taskJson(const Rules& rules, const Puzzle& puzzle);
/// The parameters that set the position up.
Json startJson(const Rules& rules, const Position& position);

}  // namespace morris
