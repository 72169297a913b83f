#pragma once

// Slow to compile: include it only in files that write JSON.

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "game/moves.h"

namespace morris {

using Json = nlohmann::ordered_json;

/// The members `rules`, `fingerprint` and `version`, by which a result can be cited.
Json citationJson(const Rules& rules);

/// The members `white`, `black`, `white_in_hand`, `black_in_hand` and `to_move`.
Json positionJson(const Board& board, const Position& position);

/// The members `value` and `plies`, which is null for a draw.
Json valueJson(Value value);

/// An array of the moves' names.
Json movesJson(const Board& board, std::span<const Move> moves);

/// The text, with bytes that are not UTF-8 replaced. An indent of -1 gives one line.
std::string jsonText(const Json& json, int indent = 2);

}  // namespace morris
