#pragma once

#include <string>
#include <string_view>

#include "values/assessment.h"

namespace morris {

/// "wins in 7 plies" or "draws".
std::string playerWords(Worth value);
/// "White to move. With best play White wins in 7 plies."
std::string verdictText(const Situation& situation, Worth value);
/// What ends the stretch that a game is in.
std::string_view stretchEnd(const Position& position);

/// All the moves as a table, with what is known of each.
std::string rankingText(const Advice& advice, bool colour);

}  // namespace morris
