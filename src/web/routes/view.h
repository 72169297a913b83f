#pragma once

#include <functional>
#include <string_view>

#include "notation/given_position.h"
#include "web/routes/served_game.h"

namespace morris {

/// All that the page shows of the position after as many of the moves as are legal: an Answer of
/// page/source.js. Play may go on past a draw that was not claimed. A bad start throws InputError.
Json viewJson(const ServedGame& served, GivenPosition given, const Style& style,
              const Threads& threads);

/// What a view says of a move that is open, but for its value.
Json choiceJson(const Game& game, Move move);
/// The rule without which a move would not draw, given its value in a game that has waived one.
std::string_view ruleThatDraws(const Game& game, const std::function<Worth(const Game&)>& valueIn);

}  // namespace morris
