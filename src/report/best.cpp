#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/text.h"
#include "game/names.h"
#include "report/answer.h"
#include "report/board_text.h"
#include "report/json.h"
#include "report/ranking.h"
#include "report/reasons.h"
#include "report/report.h"
#include "report/table.h"

namespace morris {
namespace {

/// A move open to the side to move.
std::string choiceName(const Advice& advice, Move move) {
  return moveName(advice.afterLine.rules().board, advice.situation.turn().rest(move));
}

std::vector<std::string> lineNames(const Advice& advice) {
  std::vector<std::string> names = namesOf(advice.afterLine.rules().board, advice.line);
  if (!names.empty()) names[0] = choiceName(advice, advice.line[0]);
  return names;
}

std::optional<std::string> lineNote(const Advice& advice) {
  const auto ending = advice.afterLine.ending();
  if (advice.line.empty() || !ending || !isDrawRule(*ending)) return std::nullopt;
  return fmt::format("The line is ended by {}, which draws the game after {}.",
                     drawRuleName(*ending), pliesText(advice.line.size()));
}

/// Where sides must place, every stretch is of one ply.
bool hasStretches(const Game& game) { return game.rules().mayStep(game.position().moverHand); }

std::string stretchText(const Advice& advice) {
  const Game& game = advice.situation.game;
  const auto stretch = advice.assessment.stretch();
  if (!stretch || advice.situation.owesCapture() || !hasStretches(game)) return "";
  const auto limit = game.moveLimit();
  return fmt::format(
      "The winner can force the next {}, or the end, in {}{}.\n", stretchEnd(game.position()),
      pliesText(*stretch),
      limit ? fmt::format("; the move limit leaves {}", *limit - game.quietPlies()) : "");
}

std::string mistakeText(const Advice& advice, const std::string& heading,
                        const Refutation& refutation, bool colour) {
  const Rules& rules = advice.afterLine.rules();
  return wrappedItem(heading + reasonText(rules, refutation)) +
         (advice.showsMoments ? "\n" + momentDiagram(rules, refutation, colour) + "\n" : "");
}

std::string lastMistakeText(const Advice& advice, bool colour) {
  if (!advice.lastMistake) return "";
  const auto& [move, refutation] = *advice.lastMistake;
  const std::string name = moveName(advice.afterLine.rules().board, move);
  return "\n" + mistakeText(advice, "Why " + name + " was a mistake: ", refutation, colour);
}

/// Of mistakes that are mirror images, the first stands for all.
std::string mistakesText(const Advice& advice, bool colour) {
  const Assessment& assessment = advice.assessment;
  if (!isMistake(assessment.value, assessment.moves.back().value)) return "";
  if (advice.mistakes.empty()) return "\nAdd --why to be told why each mistake fails.\n";
  std::string text = fmt::format("\n{}\n", reasonsHeading);
  std::set<std::pair<Worth, Position>> told;
  for (const auto& [move, refutation] : advice.mistakes) {
    const Position image = refutation.position.canonical(advice.afterLine.rules().board);
    if (told.emplace(refutation.value, image).second)
      text += mistakeText(advice, choiceName(advice, move) + ": ", refutation, colour);
  }
  return text;
}

std::string lineText(const Advice& advice) {
  if (advice.line.empty()) return "";
  const std::string extent =
      advice.afterLine.ending() ? "" : fmt::format(" (first {})", pliesText(advice.line.size()));
  const auto note = lineNote(advice);
  return fmt::format("\nBest line{}: {}\n{}", extent, fmt::join(lineNames(advice), " "),
                     note ? *note + "\n" : "");
}

std::string adviceText(const Advice& advice, const Style& style) {
  const bool colour = style.colour;
  const Game& game = advice.situation.game;
  std::string text = answerOpening(advice.situation, advice.assessment.value, colour);
  if (advice.assessment.ending) return text;
  text += stretchText(advice);
  for (const std::string& note : notesOn(advice, style)) text += note + "\n";
  return text + "\n" + rankingText(game, advice.assessment, colour) + lineText(advice) +
         lastMistakeText(advice, colour) + mistakesText(advice, colour);
}

Json movesRanked(const Advice& advice) {
  Json moves = Json::array();
  for (const ValuedMove& ranked : advice.assessment.moves) {
    Json& entry = moves.emplace_back(Json{{"move", choiceName(advice, ranked.move)}});
    entry.update(moveFactsJson(advice.afterLine.rules(), ranked));
    const auto mistake = std::ranges::find(advice.mistakes, ranked.move, &Mistake::move);
    if (mistake != advice.mistakes.end())
      entry["why"] = whyJson(advice.afterLine.rules(), mistake->refutation);
  }
  return moves;
}

Json adviceJson(const Advice& advice, const Style& style) {
  const Rules& rules = advice.situation.game.rules();
  const Position position = advice.situation.shown();
  const Assessment& assessment = advice.assessment;
  Json json = answerOpeningJson(advice.situation, assessment.value, assessment.best());
  json["moves"] = movesRanked(advice);
  json["line"] = lineNames(advice);
  json["ending"] = endingJson(rules, position, assessment.ending);
  json["without_history"] = valueJson(assessment.tableValue);
  json["exact"] = assessment.isExact();
  json["notes"] = notesOn(advice, style);
  if (const auto note = lineNote(advice)) json["notes"].push_back(*note);
  for (const std::string& remark : advice.situation.remarks) json["notes"].push_back(remark);
  json["line_ending"] = endingJson(rules, advice.afterLine.position(), advice.afterLine.ending());
  json["clock"] = advice.situation.game.shownClock();
  json["plies_to_capture"] = orNull(assessment.stretch());
  if (advice.lastMistake) json["last_move_why"] = whyJson(rules, advice.lastMistake->refutation);
  return json;
}

}  // namespace

std::vector<std::string> notesOn(const Advice& advice, const Style& style) {
  const Game& game = advice.situation.game;
  const Assessment& assessment = advice.assessment;
  std::vector<std::string> sentences;
  if (assessment.ending) return sentences;
  const Worth value = assessment.value;
  if (value.isDecided() && value != assessment.tableValue) {
    const Value withoutLimit =
        std::ranges::max(assessment.moves, {}, &ValuedMove::withoutLimit).withoutLimit;
    std::vector<std::string> causes;
    if (withoutLimit != assessment.tableValue)
      causes.emplace_back(drawRuleName(Ending::repetition));
    if (value != withoutLimit) causes.emplace_back(drawRuleName(Ending::moveLimit));
    sentences.push_back(fmt::format(
        "The value is changed by {}. In the table, which has no history: {}.",
        listed(causes, "and"), resultText(assessment.tableValue, game.position().toMove)));
  }
  if (advice.spoiltStretch) {
    sentences.push_back(fmt::format(
        "That is a win only without the limit. One of its fastest lines has no {} before ply {}.",
        stretchEnd(game.position()), *advice.spoiltStretch));
  }
  if (value.mayTakeLonger()) {
    sentences.emplace_back(
        "The outcome is exact. The length is a lower bound, since avoiding a draw rule may take "
        "longer.");
  }
  if (!assessment.isExact()) {
    sentences.push_back(doubtNote(value, assessment.doubt(), game.rules(), style));
  }
  return sentences;
}

std::string render(const Advice& advice, const Style& style) {
  if (style.format == Format::text) return adviceText(advice, style);
  if (isJson(style.format))
    return jsonText(adviceJson(advice, style), style.format == Format::json ? 2 : -1) + "\n";
  return answerCsv(advice.situation.game, advice.assessment.value, advice.assessment.best());
}

std::string standingText(const Situation& situation, bool colour) {
  const Game& game = situation.game;
  const Rules& rules = game.rules();
  const Position position = situation.shown();
  std::string text = "\n" + drawBoard(rules.board, position, situation.lastMove(), colour) + "\n";
  if (const auto ending = game.ending()) return text + endingText(rules, position, *ending) + ".\n";
  text += notesLines(rules.board, position);
  if (situation.owesCapture())
    return text + fmt::format("{} has a man to take.\n", playerName(position.toMove));
  if (const int seen = game.timesSeen(position); rules.repetitions && seen > 1) {
    text += fmt::format("This position has occurred {} times; at {} the game is drawn.\n", seen,
                        *rules.repetitions);
  }
  if (const auto limit = game.moveLimit(); limit && 2 * game.quietPlies() >= *limit) {
    text += fmt::format("The move limit draws the game in {}.\n",
                        pliesText(*limit - game.quietPlies()));
  }
  return text;
}

}  // namespace morris
