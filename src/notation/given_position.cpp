#include "notation/given_position.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/saved_game.h"

namespace morris {
namespace {

Position setUp(const Rules& rules, const GivenPosition& given) {
  if (given.isPlaced && given.whiteHand.value_or(0) + given.blackHand.value_or(0) > 0) {
    throw InputError("--placed says that no man is in hand, and another option that some are");
  }
  Setup setup{.white = parsePoints(rules.board, given.white.value_or("")),
              .black = parsePoints(rules.board, given.black.value_or("")),
              .whiteHand = given.isPlaced ? 0 : given.whiteHand,
              .blackHand = given.isPlaced ? 0 : given.blackHand,
              .whiteBan = parseBan(rules.board, given.whiteBarred.value_or("")),
              .blackBan = parseBan(rules.board, given.blackBarred.value_or(""))};
  if (given.toMove) setup.toMove = parseColour(*given.toMove);
  constexpr SetupNames names = {"--white-in-hand", "--black-in-hand", "--to-move", "--placed",
                                " --to-move white"};
  return Setups(rules).complete(setup, given.isFromLink ? SetupNames() : names);
}

}  // namespace

// A capture that is owed has stopped the clock.
void setClock(Situation& situation, std::optional<int> clock) {
  if (!clock || situation.owesCapture() || *clock == situation.game.quietPlies()) return;
  if (situation.firstNumber)
    situation.firstNumber = situation.moveNumber(situation.game.moves().size());
  situation.game = Game(situation.game.rules(), situation.game.position(), *clock);
  situation.guess.reset();
}

Situation GivenPosition::situation(const Rules& rules) const {
  if (fen && hasSetup()) {
    throw InputError(
        fmt::format("{}fen gives a whole position, so it takes no other {} of a set-up",
                    isFromLink ? "" : "--", isFromLink ? "field" : "option"));
  }
  const FenText text(fen.value_or("startpos"));
  const bool isSetUp = hasSetup() || !text.isStartOfGame();
  Situation result =
      hasSetup() ? Situation{.game = Game(rules, setUp(rules, *this))} : text.start(rules);
  if (!hasStart()) result = startFor(rules, readMoves(rules.board, moves.value_or("")));
  if (isSetUp) setClock(result, clock);
  playMoves(result, text.moves);
  playMoves(result, moves.value_or(""));
  if (!isSetUp) setClock(result, clock);
  return result;
}

Situation GivenPosition::asked(const Rules& rules) const {
  GivenPosition given = *this;
  const auto command = SavedGame::parse(moves.value_or("")).command;
  if (command && command->start.hasStart() && !hasStart()) {
    given = command->start;
    given.moves = moves;
    if (clock) given.clock = clock;
  }
  Situation result = given.situation(rules);
  refusePassedDraws(result);
  return result;
}

void refusePassedDraws(const Situation& situation) {
  if (situation.passedDraws.empty()) return;
  const auto [plies, rule] = situation.passedDraws.front();
  throw InputError(fmt::format("move {} is illegal: the game is over, drawn by {}", plies + 1,
                               drawRuleName(rule)),
                   Remedy::playOn,
                   rule == Ending::repetition ? std::vector<std::string>{"repetitions=none"}
                                              : changesForNoLimit(situation.game.rules()));
}

std::vector<std::pair<std::string, std::string>> startFields(const Situation& situation) {
  const Situation first = situation.first();
  if (first.owesCapture()) return {{"fen", fenOf(first)}};
  const Rules& rules = first.game.rules();
  const Position& position = first.game.position();
  const int clock = first.game.quietPlies();
  std::vector<std::pair<std::string, std::string>> fields;
  if (position == Position::start(rules) && clock == 0) return fields;
  for (const Colour colour : bothColours) {
    const std::string side(colourName(colour));
    if (position.men(colour) != 0)
      fields.emplace_back(side, pointNames(rules.board, position.men(colour), ","));
    fields.emplace_back(side + "_in_hand", std::to_string(position.hand(colour)));
  }
  fields.emplace_back("to_move", colourName(position.toMove));
  for (const Colour side : bothColours) {
    if (const Ban ban = position.ban(side))
      fields.emplace_back(fmt::format("{}_barred", colourName(side)), banName(rules.board, ban));
  }
  if (clock > 0) fields.emplace_back("clock", std::to_string(clock));
  return fields;
}

std::vector<std::string> startOptions(const Situation& situation) {
  std::vector<std::string> words;
  for (const auto& [name, value] : startFields(situation))
    words.insert(words.end(), {"--" + respelled(name, {{'_', "-"}}), value});
  return words;
}

std::vector<Move> writtenMoves(const Situation& situation) {
  std::vector<Move> moves = situation.game.moves();
  if (const auto begun = situation.turn().begun) moves.push_back(*begun);
  if (!situation.guess) return moves;
  moves.front() = situation.first().turn().rest(moves.front());
  if (!moves.front().isCapture()) moves.clear();
  return moves;
}

}  // namespace morris
