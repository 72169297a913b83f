#include "web/server/view.h"

#include <utility>

#include "base/error.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/refusal_text.h"
#include "notation/rings.h"
#include "web/page_data.h"
#include "web/refusals.h"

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
  for (const PointSet line : rules.board.linesThrough(begun->to)) {
    if (containsAll(shown.mover, line)) mills |= line;
  }
  return mills;
}

/// The rule without which the move would not draw.
std::string_view ruleThatDraws(const Oracle& oracle, const Game& game, Move move) {
  for (const Ending rule : {Ending::moveLimit, Ending::repetition}) {
    Game without = game;
    without.waive(rule);
    if (oracle.ask(without).valued(move).value.plies()) return drawRuleName(rule);
  }
  return "the draw rules";
}

Json choicesJson(const Oracle& oracle, const Advice& advice) {
  Game game = advice.situation.game;
  return mapped(advice.assessment.moves, [&](const ValuedMove& ranked) {
    Json json = moveJson(game.rules().board, advice.situation.turn().rest(ranked.move));
    json.update(moveFactsJson(game.rules(), ranked));
    if (ranked.value.isDraw() && !ranked.tableValue.isDraw())
      json["drawn_only_by"] = ruleThatDraws(oracle, game, ranked.move);
    game.play(ranked.move);
    const auto ending = game.ending();
    json["draws_by"] = ending && isDrawRule(*ending) ? Json(drawRuleName(*ending)) : Json();
    game.undo();
    return json;
  });
}

}  // namespace

Json viewJson(const Oracle& oracle, GivenPosition given, const Style& style) {
  const Rules& rules = oracle.rules();
  const std::vector<TypedMove> typed =
      readMoves(rules.board, std::exchange(given.moves, std::nullopt).value_or(""));
  Situation situation = given.situation(rules);
  const auto problem = playLegalPart(situation, typed);
  const Game& game = situation.game;
  const Position shown = situation.shown();
  const Advice advice = advise(oracle, situation, 0);
  const auto last = situation.lastMove();

  Json json = positionJson(rules.board, shown);
  json.update(valueJson(advice.assessment.value));
  json["played"] = namesOf(rules.board, writtenMoves(situation));
  json["problem"] = orNull(problem);
  json["capture_owed"] = situation.owesCapture();
  json["takeable"] = namesOf(rules.board, situation.owesCapture() ? removableMen(rules, shown) : 0);
  json["fen"] = hasRings(rules.board) ? Json(fenOf(situation)) : Json();
  json["ending"] = endingJson(rules, shown, advice.assessment.ending);
  json["marked_line"] = namesOf(rules.board, lineToMark(situation));
  json["last"] = last ? moveJson(rules.board, *last) : Json();
  json["moves"] = choicesJson(oracle, advice);
  json["plies_to_capture"] = orNull(advice.assessment.stretch());
  json["slides"] = !rules.movesAnywhere(Sector::of(shown).moverLeft());
  json["flying"] = Json::array();
  for (const Colour colour : bothColours) {
    const int left = sizeOf(shown.men(colour)) + shown.hand(colour);
    if (rules.moving != Moving::jump && rules.movesAnywhere(left))
      json["flying"].push_back(colourName(colour));
  }
  json["times_seen"] = situation.owesCapture() || !game.repetitions() ? 1 : game.timesSeen(shown);
  json["clock"] = game.moveLimit() ? game.shownClock() : 0;
  json["notes"] = notesOn(advice, style);
  for (const PassedDraw& passed : situation.passedDraws) {
    json["notes"].push_back(capitalised(passedDrawText(passed.rule)) + ".");
  }
  json["refusals"] = refusalsIn(situation);
  return json;
}

}  // namespace morris
