#include "web/routes/view.h"

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/refusal_text.h"
#include "notation/rings.h"
#include "web/routes/game_json.h"
#include "web/routes/refusals.h"

namespace morris {
namespace {

/// Plays the moves up to an illegal one, and returns why that is so.
std::optional<std::string> playLegalPart(Situation& situation,
                                         const std::vector<TypedMove>& moves) {
  for (const TypedMove& typed : moves) {
    try {
      playMove(situation, typed, &typed == &moves.back());
    } catch (const InputError&) {
      if (!typed.problem.empty()) return typed.problem;
      return situation.owesCapture() ? "it is not a capture that the mill allows"
                                     : whyIllegal(situation.game, typed.move);
    }
  }
  return std::nullopt;
}

/// The line that has won, or the mills that have just been closed.
PointSet lineToMark(const Situation& situation) {
  const Rules& rules = situation.game.rules();
  const Position shown = situation.shown();
  if (!rules.captures()) return rules.inLines(shown.waiting, opposite(shown.toMove));
  PointSet mills = 0;
  const auto begun = situation.turn().begun;
  if (!begun) return mills;
  for (const PointSet line : rules.board.lineSets().through(begun->to)) {
    if (containsAll(shown.mover, line)) mills |= line;
  }
  return mills;
}

}  // namespace

std::string_view ruleThatDraws(const Game& game, const std::function<Worth(const Game&)>& valueIn) {
  for (const Ending rule : {Ending::moveLimit, Ending::repetition}) {
    Game without = game;
    without.waive(rule);
    if (valueIn(without).hasWinner()) return drawRuleName(rule);
  }
  return "the draw rules";
}

Json choiceJson(const Game& game, Move move) {
  Json json = moveJson(game.rules().board, game.turn().rest(move));
  Game after = game;
  after.play(move);
  const auto ending = after.ending();
  json["draws_by"] = ending && isDrawRule(*ending) ? Json(drawRuleName(*ending)) : Json();
  return json;
}

Json viewJson(const ServedGame& served, GivenPosition given, const Style& style,
              const Threads& threads) {
  const Rules& rules = served.rules();
  const std::vector<TypedMove> typed =
      readMoves(rules.board, std::exchange(given.moves, std::nullopt).value_or(""));
  Situation situation = given.situation(rules);
  const auto problem = playLegalPart(situation, typed);
  const Game& game = situation.game;
  const Position shown = situation.shown();
  const auto last = situation.lastMove();

  Json json = positionJson(rules.board, shown);
  json.update(served.values(situation, style, threads));
  json["played"] = namesOf(rules.board, writtenMoves(situation));
  json["problem"] = orNull(problem);
  json["capture_owed"] = situation.owesCapture();
  json["takeable"] = namesOf(rules.board, situation.owesCapture() ? removableMen(rules, shown) : 0);
  json["fen"] = hasRings(rules.board) ? Json(fenOf(situation)) : Json();
  json["ending"] = endingJson(rules, shown, game.ending());
  json["marked_line"] = namesOf(rules.board, lineToMark(situation));
  json["last"] = last ? moveJson(rules.board, *last) : Json();
  json["slides"] = !rules.movesAnywhere(Sector::of(shown).moverLeft());
  json["flying"] = Json::array();
  for (const Colour colour : bothColours) {
    const int left = sizeOf(shown.men(colour)) + shown.hand(colour);
    if (rules.moving != Moving::jump && rules.movesAnywhere(left))
      json["flying"].push_back(colourName(colour));
  }
  json["times_seen"] = situation.owesCapture() || !game.repetitions() ? 1 : game.timesSeen(shown);
  json["clock"] = game.moveLimit() ? game.shownClock() : 0;
  if (game.moveLimit() && game.moveLimit() != rules.firstLimit())
    json["move_limit"] = orNull(game.moveLimit());
  for (const PassedDraw& passed : situation.passedDraws) {
    json["notes"].push_back(capitalised(passedDrawText(passed.rule)) + ".");
  }
  json["refusals"] = refusalsIn(situation);
  return json;
}

}  // namespace morris
