#include "claims/evidence.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "claims/proof.h"
#include "notation/names.h"

namespace morris {

Outcome outcomeForWhite(Value value, Colour toMove) {
  return toMove == Colour::white ? value.outcome : opposite(value.outcome);
}

std::vector<Outcome> resultsIn(const Field& field) {
  const std::vector names = {resultName(Outcome::loss), resultName(Outcome::draw),
                             resultName(Outcome::win)};
  std::vector<Outcome> results;
  for (const Field& item : field.items()) {
    results.push_back(static_cast<Outcome>(item.choice(names)));
  }
  if (results.empty()) field.fail(field.key + " is empty");
  return results;
}

bool flagIn(const Field& table, std::string_view key) {
  const Field* field = table.find(key);
  return field != nullptr && field->boolean();
}

Position positionAfter(const Rules& rules, std::span<const Move> moves) {
  Position position = Position::start(rules);
  for (const Move move : moves) position = play(position, move);
  return position;
}

std::string whereText(const Board& board, std::span<const Move> moves) {
  return moves.empty() ? "at the start" : "after " + moveNames(board, moves);
}

std::string listedMoves(const Board& board, std::span<const Move> moves,
                        std::string_view conjunction) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(moveName(board, move));
  return listed(names, conjunction);
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

ValuedMoves valuedMoves(Oracle& oracle, const Position& position) {
  ValuedMoves moves;
  for (const Move move : legalMoves(oracle.rules(), position)) {
    moves.emplace_back(move, oracle.value(position, move));
  }
  return moves;
}

std::string choicesText(const Board& board, Colour toMove, ValuedMoves moves) {
  if (moves.empty()) return "";
  std::ranges::sort(moves, [](const auto& one, const auto& other) {
    return one.second != other.second ? one.second > other.second : one.first < other.first;
  });
  std::string text(playerName(toMove));
  for (std::size_t next = 0; next < moves.size();) {
    const Value value = moves[next].second;
    text += next == 0 ? " " : "; ";
    std::vector<Move> alike;
    for (; next < moves.size() && moves[next].second == value; ++next) {
      alike.push_back(moves[next].first);
    }
    text += value.isDraw() ? "draws"
                           : fmt::format("{} in {}", value.isWin() ? "wins" : "loses",
                                         counted(value.plies, "ply", "plies"));
    text += " with " + listedMoves(board, alike, "or");
  }
  return text + ".";
}

int pliesToShow(Value value) { return value.isDraw() ? 8 : value.plies; }

EvidenceLine lineTo(std::string title, std::vector<Move> moves) {
  const std::size_t length = moves.size();
  return {.title = std::move(title),
          .moves = std::move(moves),
          .notes = std::vector<std::string>(length),
          .focus = length};
}

void appendBestPlay(EvidenceLine& line, const Rules& rules, const std::vector<Move>& moves) {
  Game game(rules);
  for (const Move move : line.moves) game.play(move);
  const std::size_t first = line.moves.size();
  for (const Move move : moves) {
    game.play(move);
    line.notes.emplace_back(line.moves.size() == first ? "Best play from here." : "");
    line.moves.push_back(move);
  }
  if (const auto ending = endingOf(rules, game.position()); ending && !line.notes.empty()) {
    std::string& note = line.notes.back();
    note += (note.empty() ? "" : " ") + endingText(rules, game.position(), *ending) + ".";
  }
}

void appendBestPlay(EvidenceLine& line, Oracle& oracle) {
  const Position position = positionAfter(oracle.rules(), line.moves);
  appendBestPlay(line, oracle.rules(),
                 oracle.bestLine(position, pliesToShow(oracle.value(position))));
}

void leaveOpen(Finding& finding, const std::string& searched) {
  finding.verdict = Verdict::skipped;
  finding.summary = fmt::format("left open: {}; --search-limit looks further", searched);
}

}  // namespace morris
