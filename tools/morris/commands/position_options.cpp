#include "commands/position_options.h"

#include <fmt/format.h>

#include "base/error.h"
#include "game/names.h"
#include "notation/stated_rules.h"

namespace morris::cli {
namespace {

void noteOtherRules(const PlayCommand& command, const Rules& rules, const Context& context) {
  if (const auto saved = rulesOf(command, rules);
      saved && fingerprint(*saved) == fingerprint(rules))
    return;
  context.note(fmt::format("these moves were saved under {}, and are read under {}",
                           command.label(), rules.label()));
}

}  // namespace

void PositionOptions::addTo(const Command& command) {
  command.option("--moves", "MOVES", moves, "Moves played from the start, or from the set-up");
  command.option("--white", "POINTS", white, "Set up White's men, such as a1,b2");
  command.option("--black", "POINTS", black, "Set up Black's men");
  command.number("--white-in-hand", 0, maxMen, whiteHand, "Men that White has still to place");
  command.number("--black-in-hand", 0, maxMen, blackHand, "Men that Black has still to place");
  command.flag("--placed", isPlaced, "Neither side has a man left to place");
  command.option("--to-move", "white|black", toMove, "The side to move in the set-up");
  command.option("--white-barred", "STEP", whiteBarred,
                 "White may not take this step back, such as b4-a4");
  command.option("--black-barred", "STEP", blackBarred, "The same for Black");
  command.option("--fen", "FEN", fen, "Set up a position from Sanmill's FEN or an MFEN");
}

void PositionOptions::addClockTo(const Command& command) {
  command.number("--clock", 0, maxClock, clock, "Plies gone since the last placement or capture");
}

Situation PositionOptions::read(const Rules& rules, const Context& context) const {
  if (const auto command = SavedGame::parse(moves.value_or("")).command) {
    noteOtherRules(*command, rules, context);
  }
  Situation result = asked(rules);
  for (const std::string& remark : result.remarks) context.note(remark);
  return result;
}

Situation PositionOptions::betweenMoves(const Rules& rules, const Context& context) const {
  Situation result = read(rules, context);
  if (!result.owesCapture()) return result;
  const Move example = result.game.legalMoves().at(0);
  throw InputError(fmt::format("a capture is owed; end --moves with the man to take, such as {}",
                               moveName(rules.board, result.turn().rest(example))));
}

}  // namespace morris::cli
