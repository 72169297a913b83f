#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/moves.h"
#include "game/worth.h"

namespace morris {

/// The columns that a batch writes, and with which an exported table starts.
inline constexpr std::string_view answerColumns =
    "white,black,white_in_hand,black_in_hand,to_move,value,plies,best";

/// Empty for a draw, and for an undecided value.
std::string pliesCell(Worth value);
/// The cells under answerColumns, with no line end.
std::string answerCells(const Board& board, const Position& position, Worth value,
                        std::span<const Move> best);

/// Users' texts as a line of CSV: quoted where needed, and marked so that no spreadsheet runs them.
std::string csvLine(const std::vector<std::string>& cells);

}  // namespace morris
