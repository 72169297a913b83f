#include <fmt/format.h>

#include "base/text.h"
#include "game/names.h"
#include "report/answer.h"
#include "report/ranking.h"
#include "report/report.h"

namespace morris {
namespace {

/// "slow" or "spoilt", or nothing.
std::string markOf(const OutcomeAdvice& advice, const Forecast& forecast) {
  if (!advice.situation.game.hasLimit()) return "";
  if (std::abs(forecast.rating) == spoiltWin) return "spoilt";
  return RatingScale(advice.situation.game.rules(), Sector::of(advice.situation.game.position()))
                 .isSlow(forecast.rating)
             ? "slow"
             : "";
}

Worth classicalValue(const Forecast& forecast) {
  return Worth::withoutLength(classicalOutcome(forecast.rating));
}

bool isChanged(const Forecast& forecast) {
  return forecast.value.isDecided() && forecast.value != classicalValue(forecast);
}

std::string outcomeRanking(const OutcomeAdvice& advice, bool colour) {
  const Game& game = advice.situation.game;
  TextRows rows;
  std::vector<Worth> values;
  for (const MoveForecast& each : advice.moves) {
    std::vector<std::string> row = {
        std::ranges::count(advice.best.moves, each.move) > 0 ? "*" : " ",
        moveName(game.rules().board, game.turn().rest(each.move)), playerWords(each.value),
        isChanged(each) ? "but for the draw rules, " + playerWords(classicalValue(each))
                        : markOf(advice, each)};
    rows.push_back(std::move(row));
    values.push_back(each.value);
  }
  return movesTable(rows, values, colour);
}

Json outcomeJson(const OutcomeAdvice& advice, const Style& style) {
  const Game& game = advice.situation.game;
  const Rules& rules = game.rules();
  Json json = answerOpeningJson(advice.situation, advice.forecast.value, advice.best.moves);
  json["moves"] = Json::array();
  for (const MoveForecast& each : advice.moves) {
    Json& entry = json["moves"].emplace_back(
        Json{{"move", moveName(rules.board, game.turn().rest(each.move))}});
    entry.update(forecastJson(each));
    entry["mark"] = textOrNull(markOf(advice, each));
  }
  json["line"] = Json::array();
  json["ending"] = endingJson(rules, advice.situation.shown(), game.ending());
  json["without_history"] = valueJson(classicalValue(advice.forecast));
  json["exact"] = doubtAmong(advice.valuedMoves()) == Doubt::none;
  json["notes"] = notesOn(advice, style);
  for (const std::string& remark : advice.situation.remarks) json["notes"].push_back(remark);
  json["line_ending"] = json["ending"];
  json["clock"] = game.shownClock();
  json["plies_to_capture"] = nullptr;
  json["mark"] = textOrNull(markOf(advice, advice.forecast));
  return json;
}

}  // namespace

Json forecastJson(const Forecast& forecast) {
  Json json = valueJson(forecast.value);
  if (forecast.value != classicalValue(forecast))
    json["without_history"] = valueJson(classicalValue(forecast));
  return json;
}

std::vector<std::string> notesOn(const OutcomeAdvice& advice, const Style& style) {
  const Game& game = advice.situation.game;
  if (game.ending()) return {};
  std::vector<std::string> sentences = {std::string(noLengthsNote)};
  if (isChanged(advice.forecast)) {
    sentences.push_back(
        fmt::format("The value is changed by the draw rules. Without them: {}.",
                    resultText(classicalValue(advice.forecast), game.position().toMove)));
  }
  const auto isSlow = [&](const Forecast& each) {
    return !isChanged(each) && markOf(advice, each) == "slow";
  };
  if (std::ranges::any_of(advice.moves, isSlow))
    sentences.emplace_back(
        "After a slow move, the next capture takes more than half of the move limit.");
  if (const Doubt doubt = doubtAmong(advice.valuedMoves()); doubt != Doubt::none)
    sentences.push_back(doubtNote(advice.forecast.value, doubt, game.rules(), style));
  return sentences;
}

std::string render(const OutcomeAdvice& advice, const Style& style) {
  if (isJson(style.format))
    return jsonText(outcomeJson(advice, style), style.format == Format::json ? 2 : -1) + "\n";
  if (style.format == Format::csv)
    return answerCsv(advice.situation.game, advice.forecast.value, advice.best.moves);
  std::string text = answerOpening(advice.situation, advice.forecast.value, style.colour);
  for (const std::string& note : notesOn(advice, style)) text += note + "\n";
  return advice.moves.empty() ? text : text + "\n" + outcomeRanking(advice, style.colour);
}

}  // namespace morris
