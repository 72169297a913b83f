#pragma once

#include <string>
#include <string_view>

#include "notation/situation.h"

namespace morris {

/// Reads a position in Sanmill's FEN, old or new. `rules` must outlive it. Throws InputError.
Situation parseFen(const Rules& rules, std::string_view text);

/// Whether the board's points are those of the three rings that a FEN describes.
bool hasFen(const Board& board);

/// Throws InputError unless hasFen().
std::string fenOf(const Situation& situation);

}  // namespace morris
