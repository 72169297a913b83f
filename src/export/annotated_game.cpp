#include "export/annotated_game.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/version.h"
#include "notation/json_text.h"
#include "notation/names.h"
#include "notation/text_table.h"

namespace morris {
namespace {

constexpr std::size_t betterMovesShown = 3;
constexpr std::string_view caveat =
    "Repetition or the move limit could turn some of these wins into draws: the table sees only "
    "the "
    "moves that draw at once.";

std::string nameOf(const Rules& rules, const AnnotatedMove& annotated, Move move) {
  return annotated.isCaptureOnly ? "x" + rules.board.name(move.taken) : moveName(rules.board, move);
}

std::vector<std::string> bestNames(const Rules& rules, const AnnotatedMove& annotated) {
  std::vector<std::string> names;
  names.reserve(annotated.best.size());
  for (const Move move : annotated.best) names.push_back(nameOf(rules, annotated, move));
  return names;
}

std::string markOf(const AnnotatedMove& move) {
  if (move.mistake() == Mistake::none) return "";
  return move.after.isLoss() ? "??" : "?";
}

/// The value of the position after the move, as that position's own.
std::string resultAfter(const AnnotatedMove& move) {
  return resultText(valueOf(forNextMover(scoreOf(move.after))), opposite(move.player));
}

/// What the move gave up, and what was better; nothing for a best move.
std::string remarkOn(const Rules& rules, const AnnotatedMove& move) {
  if (move.after == move.before) return "";
  std::vector<std::string> better = bestNames(rules, move);
  if (better.size() > betterMovesShown + 1) {
    const std::size_t others = better.size() - betterMovesShown;
    better.resize(betterMovesShown);
    better.push_back(fmt::format("{} others", others));
  }
  const std::string choices = listed(better, "or");
  if (move.mistake() != Mistake::none) {
    return fmt::format("throws away the {}; better: {}", outcomeName(move.before.outcome), choices);
  }
  return fmt::format("{}: {}", move.before.isWin() ? "quicker" : "lasts longer", choices);
}

/// "3." before White's move and "3..." before Black's.
std::string numberOf(const Annotation& annotation, std::size_t index) {
  const std::size_t ply = index + static_cast<std::size_t>(annotation.moves.front().player);
  return fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
}

std::string endText(const AnnotatedGame& game) {
  const Annotation& annotation = game.annotation;
  if (annotation.ending) return endingText(game.rules, annotation.last, *annotation.ending) + ".";
  return fmt::format("The moves stop before the end; with best play: {}.",
                     resultText(annotation.lastValue, annotation.last.toMove));
}

std::vector<std::string> summaryOf(const AnnotatedGame& game) {
  const Annotation& annotation = game.annotation;
  std::vector<std::string> lines = {endText(game)};
  if (!annotation.isExact()) lines.emplace_back(caveat);
  if (const auto index = annotation.turningPoint()) {
    const AnnotatedMove& move = annotation.moves[*index];
    lines.push_back(fmt::format("Turning point: {} {}, where {} turned a {} into a {}.",
                                numberOf(annotation, *index), nameOf(game.rules, move, move.move),
                                playerName(move.player), outcomeName(move.before.outcome),
                                outcomeName(move.after.outcome)));
  } else {
    lines.emplace_back("No turning point: no move changed the outcome.");
  }
  for (const Colour player : {Colour::white, Colour::black}) {
    const MistakeCounts counts = annotation.countsOf(player);
    lines.push_back(fmt::format("{} threw away {} and {} in {}.", playerName(player),
                                counted(counts.winsThrownAway, "win", "wins"),
                                counted(counts.drawsThrownAway, "draw", "draws"),
                                counted(counts.moves, "move", "moves")));
  }
  return lines;
}

/// The record's own, if it has one: a game may be resigned.
std::string resultOf(const AnnotatedGame& game) {
  const Tag* tag = game.record.tag("Result");
  for (const std::string& given : {game.record.result, tag == nullptr ? "" : tag->value}) {
    if (isResult(given) && given != "*") return given;
  }
  const Annotation& annotation = game.annotation;
  if (!annotation.ending) return "*";
  if (annotation.lastValue.isDraw()) return "1/2-1/2";
  return annotation.last.toMove == Colour::black ? "1-0" : "0-1";
}

Json recordJson(std::size_t number, const GameRecord& record) {
  Json json = {{"game", number}, {"tags", Json::object()}};
  for (const Tag& tag : record.tags) json["tags"][tag.name] = tag.value;
  return json;
}

Json moveJson(const Rules& rules, const AnnotatedMove& move, std::size_t ply) {
  const bool isMistake = move.mistake() != Mistake::none;
  return {{"ply", ply},
          {"player", colourName(move.player)},
          {"move", nameOf(rules, move, move.move)},
          {"before", valueJson(move.before)},
          {"after", valueJson(move.after)},
          {"threw_away", isMistake ? Json(outcomeName(move.before.outcome)) : Json()},
          {"best", bestNames(rules, move)}};
}

}  // namespace

std::string AnnotatedGame::text() const {
  std::string heading = fmt::format("Game {}", number);
  const Tag* white = record.tag("White");
  const Tag* black = record.tag("Black");
  if (white != nullptr && black != nullptr)
    heading += fmt::format(", {} against {}", white->value, black->value);
  TextRows rows = {{"", "move", "before", "after"}};
  for (std::size_t index = 0; index < annotation.moves.size(); ++index) {
    const AnnotatedMove& move = annotation.moves[index];
    rows.push_back({numberOf(annotation, index), nameOf(rules, move, move.move) + markOf(move),
                    resultText(move.before, move.player), resultAfter(move),
                    remarkOn(rules, move)});
  }
  return fmt::format("{} ({})\n\n{}\n{}\n", printable(heading), printable(rules.label()),
                     alignColumns(rows), fmt::join(summaryOf(*this), "\n"));
}

std::string AnnotatedGame::pgn() const {
  const std::string result = resultOf(*this);
  const std::vector<Tag> own = {
      {.name = "Result", .value = result},
      {.name = "Annotator", .value = fmt::format("morris {}", programVersion())},
      {.name = "Rules", .value = rules.label()},
      {.name = "RulesFingerprint", .value = fingerprint(rules)}};
  std::string text;
  for (const Tag& tag : record.tags) {
    const auto replaces = [&](const Tag& ours) {
      return lowercase(ours.name) == lowercase(tag.name);
    };
    if (std::ranges::none_of(own, replaces)) text += tagText(tag.name, tag.value) + "\n";
  }
  for (const Tag& tag : own) text += tagText(tag.name, tag.value) + "\n";
  text += "\n";
  for (std::size_t index = 0; index < annotation.moves.size(); ++index) {
    const AnnotatedMove& move = annotation.moves[index];
    const std::string remark = remarkOn(rules, move);
    text += fmt::format("{} {}{} {{before: {}; after: {}{}{}}}\n", numberOf(annotation, index),
                        nameOf(rules, move, move.move), markOf(move),
                        resultText(move.before, move.player), resultAfter(move),
                        remark.empty() ? "" : "; ", remark);
  }
  return text + fmt::format("{{{}}}\n{}\n", fmt::join(summaryOf(*this), "\n"), result);
}

std::string AnnotatedGame::json() const {
  Json json = recordJson(number, record);
  Json& moves = json["moves"] = Json::array();
  for (const AnnotatedMove& move : annotation.moves)
    moves.push_back(moveJson(rules, move, moves.size() + 1));
  json["result"] = resultOf(*this);
  json["ending"] =
      annotation.ending ? Json(endingText(rules, annotation.last, *annotation.ending)) : Json();
  const auto turningPoint = annotation.turningPoint();
  json["turning_point"] = turningPoint ? Json(*turningPoint + 1) : Json();
  for (const Colour player : {Colour::white, Colour::black}) {
    const MistakeCounts counts = annotation.countsOf(player);
    json[colourName(player)] = {{"moves", counts.moves},
                                {"wins_thrown_away", counts.winsThrownAway},
                                {"draws_thrown_away", counts.drawsThrownAway}};
  }
  json["exact"] = annotation.isExact();
  return jsonText(json, -1);
}

std::string badGameJson(std::size_t number, const GameRecord& record, const std::string& error) {
  Json json = recordJson(number, record);
  json["error"] = error;
  return jsonText(json, -1);
}

}  // namespace morris
