#include "report/ranking.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"

namespace morris {
namespace {

std::string countText(const Trap& trap) {
  if (trap.undecidedReplies > 0) {
    return fmt::format("{} to {} of {} replies lose", trap.losingReplies,
                       trap.losingReplies + trap.undecidedReplies, trap.replies);
  }
  if (trap.losingReplies == 0) return "no reply loses";
  return fmt::format("{} of {} replies {}", trap.losingReplies, trap.replies,
                     trap.losingReplies == 1 ? "loses" : "lose");
}

/// Empty where nothing is estimated.
std::string riskText(const Rules& rules, const ValuedMove& ranked) {
  if (!rules.captures() || !ranked.value.isDraw() || ranked.trap.replies == 0) return "";
  const int percent = (100 * ranked.trap.risk + Trap::wholeRisk / 2) / Trap::wholeRisk;
  std::string text = fmt::format("risk ~{}%", percent);
  if (const auto reply = ranked.trap.reply) {
    text += fmt::format(", trap: {} {}", moveName(rules.board, *reply),
                        playerWords(ranked.trap.replyValue));
  }
  return text;
}

constexpr std::string_view riskLegend =
    "A risk is an estimate: how likely a good but fallible opponent is to go wrong now or in the\n"
    "next few moves. A trap is his most natural reply that loses.\n";

std::string moveRemark(const Game& game, const ValuedMove& ranked) {
  Game after = game;
  after.play(ranked.move);
  std::vector<std::string> remarks;
  if (const auto ending = after.ending()) {
    if (isDrawRule(*ending))
      remarks.push_back(fmt::format("at once, by {}", drawRuleName(*ending)));
    if (leavesNoMove(ending) && ranked.value.isWin()) remarks.emplace_back("leaves no move");
  } else if (ranked.value.isDraw()) {
    remarks.push_back(countText(ranked.trap));
  } else if (ranked.stretch && ranked.move.isReversible()) {
    remarks.push_back(
        fmt::format("{} to a {}", pliesText(*ranked.stretch), stretchEnd(game.position())));
  }
  if (ranked.value.isDecided() && ranked.value != ranked.tableValue) {
    remarks.push_back("but for the draw rules, " + playerWords(ranked.tableValue));
  }
  return joined(remarks, "; ");
}

/// Moves that are mirror images, with the same to be said of each.
struct MoveRow {
  const ValuedMove* first;
  std::vector<Move> moves;
};

std::vector<MoveRow> rowsOf(const Game& game, std::span<const ValuedMove> moves) {
  const auto facts = [&](const ValuedMove& ranked) {
    return std::tuple(
        ranked.value, ranked.trap.risk, ranked.trap.losingReplies, ranked.stretch,
        play(game.rules(), game.position(), ranked.move).canonical(game.rules().board));
  };
  std::vector<MoveRow> rows;
  std::map<decltype(facts(moves[0])), std::size_t> numbers;
  for (const ValuedMove& ranked : moves) {
    const auto [entry, isNew] = numbers.try_emplace(facts(ranked), rows.size());
    if (isNew) rows.push_back({.first = &ranked});
    rows[entry->second].moves.push_back(ranked.move);
  }
  return rows;
}

}  // namespace

std::string verdictText(const Turn& turn, Worth value) {
  return fmt::format("{}. With best play {}{}.", turnText(turn),
                     value.hasWinner() ? "" : "it is a ", resultText(value, turn.position.toMove));
}

std::string_view stretchEnd(const Position& position) {
  return position.inHand() > 0 ? "placement or capture" : "capture";
}

std::string movesTable(const TextRows& rows, const std::vector<Worth>& values, bool colour) {
  std::istringstream table(alignColumns(rows));
  std::string text;
  for (std::string line; const Worth value : values) {
    std::getline(table, line);
    if (colour && value.hasWinner())
      line = fmt::format("\x1b[{}m{}\x1b[0m", value.isWin() ? 32 : 31, line);
    text += line + '\n';
  }
  return text;
}

std::string rankingText(const Game& game, const Assessment& assessment, bool colour,
                        std::size_t mostRows) {
  std::vector<MoveRow> moves = rowsOf(game, assessment.moves);
  moves.resize(std::min(moves.size(), mostRows));
  const std::vector<Move> best = assessment.best();
  std::size_t left = assessment.moves.size();
  TextRows rows;
  for (const auto& [ranked, images] : moves) {
    rows.push_back({std::ranges::count(best, ranked->move) > 0 ? "*" : " ",
                    moveNames(game.rules().board, game.turn().rests(images)),
                    playerWords(ranked->value), moveRemark(game, *ranked),
                    riskText(game.rules(), *ranked)});
    left -= images.size();
  }
  std::string text =
      movesTable(rows, mapped(moves, [](const MoveRow& row) { return row.first->value; }), colour);
  if (left > 0) text += fmt::format("  and {} more, none better\n", left);
  const bool hasRisks =
      std::ranges::any_of(rows, [](const auto& row) { return !row.back().empty(); });
  return hasRisks ? fmt::format("{}\n{}", text, riskLegend) : text;
}

}  // namespace morris
