#pragma once

#include <string>
#include <string_view>

#include "analysis/assessment.h"

namespace morris {

/// "wins in 4 moves" for a win in 7 plies: the winner's moves are counted, as players do.
std::string playerWords(Worth value);
/// "White to move. With best play White wins in 4 moves (7 plies)."
std::string verdictText(const Situation& situation, Worth value);
/// What ends the stretch that a game is in.
std::string_view stretchEnd(const Position& position);

/// All the moves as a table, with what is known of each.
std::string rankingText(const Advice& advice, bool colour);

}  // namespace morris
