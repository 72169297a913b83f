#include "position_options.h"

#include "notation/move_text.h"
#include "notation/setup.h"

namespace morris::cli {

void PositionOptions::addTo(const Command& command) {
  command.option("--moves", "MOVES", moves, "Moves played from the start, or from the set-up");
  command.option("--white", "POINTS", white, "Set up White's men, such as a1,b2");
  command.option("--black", "POINTS", black, "Set up Black's men");
  command.number("--white-in-hand", 0, maxMen, whiteHand, "Men that White has still to place");
  command.number("--black-in-hand", 0, maxMen, blackHand, "Men that Black has still to place");
  command.option("--to-move", "white|black", toMove, "The side to move in the set-up");
}

Game PositionOptions::game(const Rules& rules) const {
  Setup setup{.white = parsePoints(rules.board, white.value_or("")),
              .black = parsePoints(rules.board, black.value_or("")),
              .whiteHand = whiteHand,
              .blackHand = blackHand};
  if (toMove) setup.toMove = parseColour(*toMove);
  Game game(rules, hasSetup() ? completeSetup(rules, setup) : Position::start(rules));
  playMoves(game, moves.value_or(""));
  return game;
}

}  // namespace morris::cli
