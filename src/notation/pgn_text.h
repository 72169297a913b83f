#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/worth.h"
#include "notation/game_record.h"

namespace morris {

/// The tags, each on its line: first the seven that PGN asks for, then the others in their order.
std::string tagsText(const std::vector<Tag>& tags);

/// Moves or an aside, with a line end, and with lines broken at spaces to stay under 80 characters.
std::string pgnLines(std::string_view text);

/// "1-0", "0-1" or "1/2-1/2", for a game that has ended with this value.
std::string_view resultOf(Worth value, Colour toMove);

/// The glyph that PGN has for a mark such as "!?", or else the mark as a comment.
Aside asideOf(const std::string& mark);

}  // namespace morris
