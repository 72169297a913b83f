#pragma once

// Slow to compile: include it only in files that write JSON.

#include <nlohmann/json.hpp>
#include <string>

#include "base/text_table.h"
#include "game/turn.h"
#include "values/valued_move.h"

namespace morris {

struct Refutation;
struct Statistics;

using Json = nlohmann::ordered_json;

/// The members `rules`, `fingerprint` and `version`, by which a result can be cited.
Json citationJson(const Rules& rules);

/// The members `white`, `black`, `white_in_hand`, `black_in_hand` and `to_move`, and for a
/// side with a ban `white_barred` or `black_barred`.
Json positionJson(const Board& board, const Position& position);

/// The members `value` and `plies`, which is null for a draw. A lower bound adds `may_take_longer`.
/// Both are null if the value is undecided, which adds `undecided` and `exact`.
Json valueJson(Worth value);

/// Those of the position and of its value, and `best`.
Json answerJson(const Board& board, const Turn& turn, const BestMoves& best);

/// Each as its `move`, `value` and `plies`, the best first.
Json moveValuesJson(const Board& board, std::vector<ValuedMove> moves, const Turn& turn = {});

/// The move's value, with its trap, its plies to a capture, and any other value in the table.
Json moveFactsJson(const Rules& rules, const ValuedMove& ranked);

/// The members `text`, `line` and `moment`.
Json whyJson(const Rules& rules, const Refutation& refutation);

/// The members `spoilt_wins` and `spoilt_losses`, which are null if they are not known. A game with
/// no move limit has neither.
Json spoiltJson(const Statistics& statistics);

template <class Thing>
Json orNull(const std::optional<Thing>& thing) {
  return thing ? Json(*thing) : Json();
}

inline Json textOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

inline Json objectOf(const auto& pairs) { return Json::object_t(pairs.begin(), pairs.end()); }

/// Why the game is over, or null.
Json endingJson(const Rules& rules, const Position& position, std::optional<Ending> ending);

/// A member as a cell of CSV would hold it.
std::string cellOf(const Json& member);

/// Objects with the same members, as rows under a row of those names.
TextRows rowsOf(const Json& records);

/// The text, with bytes that are not UTF-8 replaced. An indent of -1 gives one line.
std::string jsonText(const Json& json, int indent = 2);
/// The object with a last member `name`, whose list is left open for its items to follow.
std::string jsonUpToList(Json head, const std::string& name);

}  // namespace morris
