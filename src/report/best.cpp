#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/rings.h"
#include "report/board_text.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {
namespace {

/// "wins in 4 moves" for a win in 7 plies: the winner's moves are counted, as players do.
std::string playerWords(Value value) {
  if (value.isDraw()) return "draws";
  return fmt::format("{} in {}", value.isWin() ? "wins" : "loses",
                     counted((value.plies + 1) / 2, "move", "moves"));
}

/// A move open to the side to move.
std::string choiceName(const Advice& advice, Move move) {
  return moveName(advice.afterLine.rules().board, move, advice.situation.owing);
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

std::string trapText(const ValuedMove& ranked, const std::string& none) {
  if (ranked.losingReplies == 0) return none;
  return fmt::format("{} of {} replies {}", ranked.losingReplies, ranked.replies,
                     ranked.losingReplies == 1 ? "loses" : "lose");
}

std::string handsText(const Position& position) {
  if (position.moverHand + position.waitingHand == 0) return "";
  return fmt::format("In hand: White {}, Black {}.\n", position.hand(Colour::white),
                     position.hand(Colour::black));
}

std::string moveRemark(const Game& game, const ValuedMove& ranked) {
  Game after = game;
  after.play(ranked.move);
  std::vector<std::string> remarks;
  if (const auto ending = after.ending()) {
    if (isDrawRule(*ending))
      remarks.push_back(fmt::format("at once, by {}", drawRuleName(*ending)));
    if (leavesNoMove(ending) && ranked.value.isWin()) remarks.emplace_back("leaves no move");
  } else if (ranked.value.isDraw()) {
    remarks.push_back(trapText(ranked, "no reply loses"));
  }
  if (ranked.value != ranked.tableValue) {
    remarks.push_back("but for the draw rules, " + playerWords(ranked.tableValue));
  }
  return joined(remarks, "; ");
}

std::string painted(const std::string& line, Outcome outcome) {
  if (outcome == Outcome::draw) return line;
  return fmt::format("\x1b[{}m{}\x1b[0m", outcome == Outcome::win ? 32 : 31, line);
}

std::string rankingText(const Advice& advice, bool colour) {
  const Assessment& assessment = advice.assessment;
  TextRows rows;
  for (const ValuedMove& ranked : assessment.moves) {
    rows.push_back({ranked.value == assessment.value ? "*" : " ", choiceName(advice, ranked.move),
                    playerWords(ranked.value), moveRemark(advice.situation.game, ranked)});
  }
  std::string table = alignColumns(rows);
  if (!colour) return table;
  std::string text;
  std::size_t start = 0;
  for (const ValuedMove& ranked : assessment.moves) {
    const std::size_t end = table.find('\n', start);
    text += painted(table.substr(start, end - start), ranked.value.outcome) + '\n';
    start = end + 1;
  }
  return text;
}

std::string verdictText(const Advice& advice) {
  const Value value = advice.assessment.value;
  const Colour mover = advice.situation.game.position().toMove;
  const std::string turn =
      fmt::format("{} to {}", playerName(mover), advice.situation.owing ? "take a man" : "move");
  if (value.isDraw()) return turn + ". With best play it is a draw.";
  return fmt::format("{}. With best play {} {} ({}).", turn,
                     playerName(value.isWin() ? mover : opposite(mover)),
                     playerWords(Value::win(value.plies)), pliesText(value.plies));
}

std::string adviceText(const Advice& advice, bool colour) {
  const Game& game = advice.situation.game;
  const Rules& rules = game.rules();
  const Position position = advice.situation.shown();
  const bool knowsLastMove = game.moves().size() > (advice.situation.startsMidMove ? 1U : 0U);
  auto lastMove = knowsLastMove ? std::optional(game.moves().back()) : std::nullopt;
  // Which move closed the mill is only a guess where a FEN stops there.
  const bool isGuess = advice.situation.startsMidMove && game.moves().empty();
  if (advice.situation.owing && !isGuess) lastMove = advice.situation.owing;

  std::string text = headingText(rules);
  if (lastMove) text += ", after " + moveName(rules.board, *lastMove);
  text += "\n\n" + drawBoard(rules.board, position, lastMove, colour) + "\n";
  text += handsText(position);
  if (const auto ending = advice.assessment.ending) {
    return text + fmt::format("The game is over. {}.\n", endingText(rules, position, *ending));
  }
  text += verdictText(advice) + "\n";
  for (const std::string& note : notesOn(advice)) text += note + "\n";
  text += "\n" + rankingText(advice, colour);
  if (advice.line.empty()) return text;
  const std::string extent =
      advice.afterLine.ending() ? "" : fmt::format(" (first {})", pliesText(advice.line.size()));
  text += fmt::format("\nBest line{}: {}\n", extent, fmt::join(lineNames(advice), " "));
  if (const auto note = lineNote(advice)) text += *note + "\n";
  return text;
}

Json movesRanked(const Advice& advice) {
  Json moves = Json::array();
  for (const ValuedMove& ranked : advice.assessment.moves) {
    Json& entry = moves.emplace_back(Json{{"move", choiceName(advice, ranked.move)}});
    entry.update(valueJson(ranked.value));
    if (ranked.value.isDraw()) {
      entry["replies"] = ranked.replies;
      entry["losing_replies"] = ranked.losingReplies;
    }
    if (ranked.value != ranked.tableValue) entry["without_history"] = valueJson(ranked.tableValue);
  }
  return moves;
}

Json adviceJson(const Advice& advice) {
  const Rules& rules = advice.situation.game.rules();
  const Position position = advice.situation.shown();
  const Assessment& assessment = advice.assessment;
  Json json = citationJson(rules);
  json.update(positionJson(rules.board, position));
  json["capture_owed"] = advice.situation.owing.has_value();
  if (hasRings(rules.board)) json["fen"] = fenOf(advice.situation);
  json.update(valueJson(assessment.value));
  json["best"] = namesOf(rules.board, assessment.best(), advice.situation.owing);
  json["moves"] = movesRanked(advice);
  json["line"] = lineNames(advice);
  json["ending"] = endingJson(rules, position, assessment.ending);
  json["without_history"] = valueJson(assessment.tableValue);
  json["exact"] = assessment.isExact();
  json["notes"] = notesOn(advice);
  if (const auto note = lineNote(advice)) json["notes"].push_back(*note);
  for (const std::string& remark : advice.situation.remarks) json["notes"].push_back(remark);
  json["line_ending"] = endingJson(rules, advice.afterLine.position(), advice.afterLine.ending());
  return json;
}

}  // namespace

std::vector<std::string> notesOn(const Advice& advice) {
  const Game& game = advice.situation.game;
  const Assessment& assessment = advice.assessment;
  std::vector<std::string> sentences;
  if (assessment.ending) return sentences;
  if (assessment.value != assessment.tableValue) {
    std::vector<std::string> causes;
    if (assessment.repetitionChanged) causes.emplace_back(drawRuleName(Ending::repetition));
    if (assessment.moveLimitChanged) causes.emplace_back(drawRuleName(Ending::moveLimit));
    sentences.push_back(fmt::format(
        "The value is changed by {}. In the table, which has no history: {}.",
        listed(causes, "and"), resultText(assessment.tableValue, game.position().toMove)));
  }
  if (assessment.repetitionInDoubt) {
    sentences.emplace_back(
        "Repetition could change this answer: best play may pass through a position whose next "
        "occurrence draws, and the table sees only the moves that do so at once.");
  }
  if (assessment.moveLimitInDoubt) {
    sentences.push_back(fmt::format(
        "The move limit could change this answer: {} with no placement or capture draw ({} so "
        "far), which the table ignores, so a long win or loss may be a draw.",
        pliesText(game.rules().moveLimit.value_or(0)), game.quietPlies()));
  }
  return sentences;
}

std::string render(const Advice& advice, const Style& style) {
  if (style.format == "text") return adviceText(advice, style.colour);
  if (style.format != "csv")
    return jsonText(adviceJson(advice), style.format == "json" ? 2 : -1) + "\n";
  const Game& game = advice.situation.game;
  return fmt::format("{}\n{}\n", answerColumns,
                     answerCells(game.rules().board, game.position(), advice.assessment.value,
                                 advice.assessment.best()));
}

std::string standingText(const Game& game, bool colour) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  const auto last = game.moves().empty() ? std::nullopt : std::optional(game.moves().back());
  std::string text = "\n" + drawBoard(rules.board, position, last, colour) + "\n";
  if (const auto ending = game.ending()) return text + endingText(rules, position, *ending) + ".\n";
  text += handsText(position);
  if (const int seen = game.timesSeen(position); rules.repetitions && seen > 1) {
    text += fmt::format("This position has occurred {} times; at {} the game is drawn.\n", seen,
                        *rules.repetitions);
  }
  if (rules.moveLimit && 2 * game.quietPlies() >= *rules.moveLimit) {
    text += fmt::format("The move limit draws the game in {}.\n",
                        pliesText(*rules.moveLimit - game.quietPlies()));
  }
  return text;
}

std::string hintText(const Board& board, const Assessment& assessment) {
  const std::size_t shown = std::min<std::size_t>(assessment.moves.size(), 8);
  TextRows rows;
  for (const ValuedMove& ranked : std::span(assessment.moves).first(shown)) {
    rows.push_back(
        {"  " + moveName(board, ranked.move), valueText(ranked.value), trapText(ranked, "")});
  }
  std::string text = alignColumns(rows);
  if (shown < assessment.moves.size()) {
    text += fmt::format("  and {} more, none better\n", assessment.moves.size() - shown);
  }
  if (assessment.repetitionInDoubt) text += "Repetition could turn a win or a loss into a draw.\n";
  if (assessment.moveLimitInDoubt)
    text += "The move limit could turn a win or a loss into a draw.\n";
  return text;
}

}  // namespace morris
