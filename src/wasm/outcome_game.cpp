#include "wasm/outcome_game.h"

#include <algorithm>

#include "outcomes/picker.h"
#include "report/answer.h"
#include "report/report.h"
#include "web/routes/game_json.h"
#include "web/routes/view.h"

namespace morris {
namespace {

/// Only a finished game has one.
Json valuesByRules(const Game& game) {
  const Json unknown = {{"value", nullptr}, {"plies", nullptr}};
  const auto ending = game.ending();
  Json json = ending ? valueJson(finalValue(game.rules(), *ending)) : unknown;
  json["moves"] = mapped(game.legalMoves(), [&](Move move) {
    Json choice = choiceJson(game, move);
    choice.update(unknown);
    return choice;
  });
  json["notes"] = Json::array();
  return json;
}

Json valuesByFile(RatingSearch& search, const Situation& situation, const Style& style) {
  const OutcomeAdvice advice = advise(search, situation);
  Json json = valueJson(advice.forecast.value);
  json["moves"] = mapped(advice.moves, [&](const MoveForecast& forecast) {
    Json choice = choiceJson(situation.game, forecast.move);
    choice.update(forecastJson(forecast));
    if (forecast.value.isDraw() && forecast.rating != 0) {
      choice["drawn_only_by"] = ruleThatDraws(situation.game, [&](const Game& without) {
        const std::vector<MoveForecast> moves = forecastsOfMoves(search, without);
        return std::ranges::find(moves, forecast.move, &MoveForecast::move)->value;
      });
    }
    return choice;
  });
  json["notes"] = Json::array();
  if (const Doubt doubt = doubtAmong(advice.valuedMoves()); doubt != Doubt::none)
    json["notes"].push_back(doubtNote(advice.forecast.value, doubt, situation.game.rules(), style));
  return json;
}

}  // namespace

OutcomeGame::OutcomeGame(Rules rules, std::unique_ptr<const OutcomeFile> file, Json drills)
    : rules_(std::move(rules)), file_(std::move(file)), drills_(std::move(drills)) {
  if (!file_) return;
  requireRulesOf(*file_, rules_);
  search_ = std::make_unique<RatingSearch>(*file_);
}

RatingSearch& OutcomeGame::search() const {
  if (search_) return *search_;
  throw MissingDatabase("this needs the file of outcomes of " + printable(rules_.label()));
}

Json OutcomeGame::description() const {
  Json json = ServedGame::description();
  json["lacks"] = file_ ? "lengths" : "values";
  return json;
}

Json OutcomeGame::values(const Situation& situation, const Style& style,
                         const Threads& /*threads*/) const {
  Json json = file_ ? valuesByFile(search(), situation, style) : valuesByRules(situation.game);
  json["plies_to_capture"] = nullptr;
  return json;
}

std::string OutcomeGame::best(const Situation& situation, int /*line*/, const Style& style,
                              const Threads& /*threads*/) const {
  return render(advise(search(), situation), style);
}

Move OutcomeGame::move(const Game& game, Level level, std::uint32_t seed,
                       const Threads& /*threads*/) const {
  if (level != Level::hard) return chooseMove(assessBySight(game), game, level, seed);
  // A search of its own, since what an earlier one has learnt would change how far it gets.
  RatingSearch own(search().file());
  return Picker(own, seed).pick(game).move;
}

Json OutcomeGame::drills(const Threads& /*threads*/) const {
  Json offered = drills_;
  for (Json& drill : offered) drill.erase("puzzles");
  return offered;
}

std::optional<Json> OutcomeGame::puzzle(const std::string& drill, std::uint32_t seed,
                                        const Threads& /*threads*/) const {
  for (const Json& each : drills_) {
    const Json& puzzles = each.at("puzzles");
    if (each.at("id") == drill)
      return std::optional<Json>(std::in_place, puzzles.at(seed % puzzles.size()).at("start"));
  }
  return std::nullopt;
}

Json OutcomeGame::task(const Position& position, const Threads& /*threads*/) const {
  const Json start = startJson(rules_, position);
  for (const Json& drill : drills_) {
    for (const Json& each : drill.at("puzzles")) {
      if (each.at("start") == start && !each.at("task").is_null()) return each.at("task");
    }
  }
  return nullptr;
}

}  // namespace morris
