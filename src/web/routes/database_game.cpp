#include "web/routes/database_game.h"

#include <algorithm>

#include "finding/drills.h"
#include "game/names.h"
#include "notation/given_position.h"
#include "report/reasons.h"
#include "report/report.h"
#include "web/routes/game_json.h"
#include "web/routes/view.h"

namespace morris {

Oracle DatabaseGame::opened(const Threads& threads) const {
  Oracle own = oracle_.opened();
  own.threads = threads;
  return own;
}

Json DatabaseGame::values(const Situation& situation, const Style& style,
                          const Threads& threads) const {
  const Oracle oracle = opened(threads);
  const Advice advice = advise(oracle, situation, 0);
  Json json = valueJson(advice.assessment.value);
  json["moves"] = mapped(advice.assessment.moves, [&](const ValuedMove& ranked) {
    Json choice = choiceJson(situation.game, ranked.move);
    choice.update(moveFactsJson(rules(), ranked));
    if (ranked.value.isDraw() && !ranked.tableValue.isDraw()) {
      choice["drawn_only_by"] = ruleThatDraws(situation.game, [&](const Game& without) {
        return oracle.ask(without).valued(ranked.move).value;
      });
    }
    return choice;
  });
  json["plies_to_capture"] = orNull(advice.assessment.stretch());
  json["notes"] = notesOn(advice, style);
  return json;
}

std::string DatabaseGame::best(const Situation& situation, int line, const Style& style,
                               const Threads& threads) const {
  return render(advise(opened(threads), situation, line), style);
}

Json DatabaseGame::why(Situation situation, const Threads& threads) const {
  const auto refutation = refutationOf(opened(threads), situation.game);
  if (!refutation) return nullptr;
  if (const auto rest = refutation->completion) situation.game.play(situation.turn().whole(*rest));
  for (const Move onward : refutation->toMoment()) situation.game.play(onward);
  return {{"text", reasonText(rules(), *refutation)},
          {"moves", namesOf(rules().board, writtenMoves(situation))}};
}

Move DatabaseGame::move(const Game& game, Level level, std::uint32_t seed,
                        const Threads& threads) const {
  return chooseMove(opened(threads), game, level, seed);
}

Json DatabaseGame::drills(const Threads& threads) const {
  return drills_.get([&] {
    return Json(mapped(drillsWithRows(opened(threads)), [](const Drill& drill) {
      return Json{{"id", drill.id}, {"title", drill.title}};
    }));
  });
}

std::optional<Json> DatabaseGame::puzzle(const std::string& drill, std::uint32_t seed,
                                         const Threads& threads) const {
  const Oracle oracle = opened(threads);
  const std::vector<Drill> all = drillsOf(oracle);
  const auto found = std::ranges::find(all, drill, &Drill::id);
  if (found == all.end()) return std::nullopt;
  // Of two puzzles, the one that comes first is the less usual.
  const auto rows = rowsOf(oracle, *found, found->filter.puzzle ? 2 : 1, seed);
  return std::optional<Json>(std::in_place,
                             rows.empty() ? Json() : startJson(rules(), rows.front().position));
}

Json DatabaseGame::task(const Position& position, const Threads& threads) const {
  const auto found = puzzleAt(opened(threads), position);
  return found ? taskJson(rules(), *found) : Json();
}

}  // namespace morris
