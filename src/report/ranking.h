#pragma once

#include <string>
#include <string_view>

#include "base/text_table.h"
#include "values/assessment.h"

namespace morris {

/// "White to move. With best play White wins in 7 plies."
std::string verdictText(const Turn& turn, Worth value);
/// What ends the stretch that a game is in.
std::string_view stretchEnd(const Position& position);

/// Rows of moves in columns, each in the colour of its value.
std::string movesTable(const TextRows& rows, const std::vector<Worth>& values, bool colour);
/// The moves as a table, with what is known of each.
std::string rankingText(const Game& game, const Assessment& assessment, bool colour,
                        std::size_t mostRows = SIZE_MAX);

}  // namespace morris
