#include "report/answer.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/rings.h"
#include "report/board_text.h"
#include "report/ranking.h"
#include "report/table.h"

namespace morris {

std::string notesLines(const Board& board, const Position& position) {
  return joined(notesOn(board, position), [](const std::string& note) { return note + ".\n"; }, "");
}

std::string answerOpening(const Situation& situation, Worth value, bool colour) {
  const Rules& rules = situation.game.rules();
  const Position position = situation.shown();
  const auto lastMove = situation.lastMove();
  std::string text = headingText(rules);
  if (lastMove) text += ", after " + moveName(rules.board, *lastMove);
  text += "\n\n" + drawBoard(rules.board, position, lastMove, colour) + "\n" +
          notesLines(rules.board, position);
  if (const auto ending = situation.game.ending())
    return text + fmt::format("The game is over. {}.\n", endingText(rules, position, *ending));
  return text + verdictText(situation.turn(), value) + "\n";
}

Json answerOpeningJson(const Situation& situation, Worth value, std::span<const Move> best) {
  const Rules& rules = situation.game.rules();
  Json json = citationJson(rules);
  json.update(positionJson(rules.board, situation.shown()));
  json["capture_owed"] = situation.owesCapture();
  if (hasRings(rules.board)) json["fen"] = fenOf(situation);
  json.update(valueJson(value));
  json["best"] = namesOf(rules.board, situation.turn().rests(best));
  return json;
}

std::string answerCsv(const Game& game, Worth value, std::span<const Move> best) {
  return fmt::format("{}\n{}\n", joined(answerColumns(game.rules()), ","),
                     joined(answerCells(game.rules(), game.turn(), value, best), ","));
}

std::string doubtNote(Worth value, Doubt doubt, const Rules& rules, const Style& style) {
  return fmt::format("{} undecided because {}.",
                     value.isDecided() ? "Some moves are" : "The value is",
                     doubtAdvice(doubt, rules, style));
}

}  // namespace morris
