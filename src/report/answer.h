#pragma once

// What every answer of `best` has, whether it comes from a database or from a file of outcomes.

#include "game/situation.h"
#include "outcomes/forecast.h"
#include "report/json.h"
#include "report/style.h"

namespace morris {

/// A line for each of notesOn(), such as "In hand: White 2, Black 3."
std::string notesLines(const Board& board, const Position& position);
/// The game's name, its board, and then the value or how the game has ended.
std::string answerOpening(const Situation& situation, Worth value, bool colour);
/// The members up to `best`.
Json answerOpeningJson(const Situation& situation, Worth value, std::span<const Move> best);
/// The members of its value, and `without_history` if a draw rule may change that.
Json forecastJson(const Forecast& forecast);
/// A header and one row.
std::string answerCsv(const Game& game, Worth value, std::span<const Move> best);
/// The sentence on why the value, or that of some move, is undecided.
std::string doubtNote(Worth value, Doubt doubt, const Rules& rules, const Style& style);

}  // namespace morris
