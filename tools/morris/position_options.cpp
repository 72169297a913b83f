#include "position_options.h"

#include "base/error.h"
#include "notation/fen.h"
#include "notation/setup.h"

namespace morris::cli {

void PositionOptions::addTo(const Command& command) {
  command.option("--moves", "MOVES", moves, "Moves played from the start, or from the set-up");
  command.option("--white", "POINTS", white, "Set up White's men, such as a1,b2");
  command.option("--black", "POINTS", black, "Set up Black's men");
  command.number("--white-in-hand", 0, maxMen, whiteHand, "Men that White has still to place");
  command.number("--black-in-hand", 0, maxMen, blackHand, "Men that Black has still to place");
  command.option("--to-move", "white|black", toMove, "The side to move in the set-up");
  command.option("--fen", "FEN", fen, "Set up a position from Sanmill's FEN");
}

Situation PositionOptions::situation(const Rules& rules) const {
  if (fen && (white || black || whiteHand || blackHand || toMove)) {
    throw InputError("--fen gives a whole position, so it takes no other option of a set-up");
  }
  Setup setup{.white = parsePoints(rules.board, white.value_or("")),
              .black = parsePoints(rules.board, black.value_or("")),
              .whiteHand = whiteHand,
              .blackHand = blackHand};
  if (toMove) setup.toMove = parseColour(*toMove);
  Situation result = fen ? parseFen(rules, *fen)
                         : Situation{.game = Game(rules, hasSetup() ? completeSetup(rules, setup)
                                                                    : Position::start(rules))};
  result.play(moves.value_or(""));
  return result;
}

Game PositionOptions::game(const Rules& rules) const {
  const Situation result = situation(rules);
  if (result.owing)
    throw InputError("the FEN stops with a capture owed; add it, as in --moves xa1");
  return result.game;
}

}  // namespace morris::cli
