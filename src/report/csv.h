#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/turn.h"
#include "game/worth.h"

namespace morris {

/// The columns that a batch writes, and with which an exported table starts.
inline constexpr std::string_view answerColumns =
    "white,black,white_in_hand,black_in_hand,to_move,value,plies,best";

/// The cells under those. None of them needs quotes.
std::vector<std::string> answerCells(const Board& board, const Turn& turn, Worth value,
                                     std::span<const Move> best);

/// Users' texts as a line of CSV: quoted where needed, and marked so that no spreadsheet runs them.
std::string csvLine(const std::vector<std::string>& cells);

}  // namespace morris
