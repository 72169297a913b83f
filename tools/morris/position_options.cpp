#include "position_options.h"

#include <fmt/format.h>

#include "base/error.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/stated_rules.h"

namespace morris::cli {

void PositionOptions::addTo(const Command& command) {
  command.option("--moves", "MOVES", moves, "Moves played from the start, or from the set-up");
  command.option("--white", "POINTS", white, "Set up White's men, such as a1,b2");
  command.option("--black", "POINTS", black, "Set up Black's men");
  command.number("--white-in-hand", 0, maxMen, whiteHand, "Men that White has still to place");
  command.number("--black-in-hand", 0, maxMen, blackHand, "Men that Black has still to place");
  command.flag("--placed", isPlaced, "Neither side has a man left to place");
  command.option("--to-move", "white|black", toMove, "The side to move in the set-up");
  command.option("--fen", "FEN", fen, "Set up a position from Sanmill's FEN");
}

Situation PositionOptions::situation(const Rules& rules, const Context& context) const {
  if (fen && hasSetup()) {
    throw InputError("--fen gives a whole position, so it takes no other option of a set-up");
  }
  if (isPlaced && whiteHand.value_or(0) + blackHand.value_or(0) > 0) {
    throw InputError("--placed says that no man is in hand, and another option that some are");
  }
  Setup setup{.white = parsePoints(rules.board, white.value_or("")),
              .black = parsePoints(rules.board, black.value_or("")),
              .whiteHand = isPlaced ? 0 : whiteHand,
              .blackHand = isPlaced ? 0 : blackHand};
  if (toMove) setup.toMove = parseColour(*toMove);
  constexpr SetupNames names = {"--white-in-hand", "--black-in-hand", "--to-move", "--placed",
                                " --to-move white"};
  const Position start = hasSetup() ? Setups(rules).complete(setup, names) : Position::start(rules);
  Situation result = fen ? parseFen(rules, *fen) : Situation{.game = Game(rules, start)};
  noteOtherRules(moves.value_or(""), rules, context);
  playMoves(result, moves.value_or(""));
  if (!result.passedDraws.empty()) {
    const auto [plies, rule] = result.passedDraws.front();
    throw InputError(fmt::format(
        "move {} is illegal: the game is over, drawn by {}; to play on, add --set {}=", plies + 1,
        drawRuleName(rule), rule == Ending::repetition ? "repetitions" : "move_limit"));
  }
  for (const std::string& remark : result.remarks) context.note(remark);
  return result;
}

Game PositionOptions::game(const Rules& rules, const Context& context) const {
  const Situation result = situation(rules, context);
  if (!result.owing) return result.game;
  const Move example = completions(rules, result.game.position(), *result.owing).at(0);
  throw InputError(fmt::format("a capture is owed; end --moves with the man to take, such as {}",
                               moveName(rules.board, example, result.owing)));
}

void noteOtherRules(const std::string& moves, const Rules& rules, const Context& context) {
  const auto command = SavedGame::parse(moves).command;
  if (!command) return;
  if (const auto saved = rulesOf(*command, rules);
      !saved || fingerprint(*saved) != fingerprint(rules)) {
    context.note(fmt::format("these moves were saved under {}, and are read under {}",
                             command->label(), rules.label()));
  }
}

}  // namespace morris::cli
