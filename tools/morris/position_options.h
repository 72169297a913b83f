#pragma once

#include "command.h"
#include "notation/given_position.h"

namespace morris::cli {

/// The options that name a position.
struct PositionOptions : GivenPosition {
  void addTo(const Command& command);
  /// Adds --clock, for the commands that apply the move limit.
  void addClockTo(const Command& command);
  /// The game so far. Where the moves are a saved game's, its heading may give the start.
  Situation read(const Rules& rules, const Context& context) const;
  /// The same, for commands that cannot start with a capture owed.
  Situation betweenMoves(const Rules& rules, const Context& context) const;
  Game game(const Rules& rules, const Context& context) const {
    return betweenMoves(rules, context).game;
  }
};

/// Throws InputError if the moves have gone on past a draw.
void refusePassedDraws(const Situation& situation);

}  // namespace morris::cli
