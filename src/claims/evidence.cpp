#include "claims/evidence.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/assessment.h"
#include "base/text.h"
#include "claims/proof.h"
#include "game/names.h"

namespace morris {

Outcome outcomeForWhite(Value value, Colour toMove) {
  return toMove == Colour::white ? value.outcome : opposite(value.outcome);
}

std::vector<Outcome> resultsIn(const Field& field) {
  const std::vector names = {resultName(Outcome::loss), resultName(Outcome::draw),
                             resultName(Outcome::win)};
  const auto results = mapped(
      field.items(), [&](const Field& item) { return static_cast<Outcome>(item.choice(names)); });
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

std::string listedMoves(const Board& board, std::span<const Move> moves) {
  return listed(namesOf(board, moves), "or");
}

std::string choicesText(const Board& board, Colour toMove, const std::vector<ValuedMove>& moves) {
  std::map<Value, std::vector<Move>, std::greater<>> byValue;
  for (const ValuedMove& valued : moves) byValue[valued.value].push_back(valued.move);
  std::string text;
  for (auto& [value, alike] : byValue) {
    std::ranges::sort(alike);
    text += text.empty() ? fmt::format("{} ", playerName(toMove)) : "; ";
    text += value.isDraw()
                ? "draws"
                : fmt::format("{} in {}", value.isWin() ? "wins" : "loses", pliesText(value.plies));
    text += " with " + listedMoves(board, alike);
  }
  return text.empty() ? "" : text + ".";
}

int pliesToShow(Value value) { return value.isDraw() ? 8 : value.plies; }

std::vector<Move> bestPlayFrom(const Oracle& oracle, const Position& position) {
  return bestLine(oracle, Game::withoutDrawRules(oracle.rules(), position),
                  pliesToShow(oracle.value(position)), Taste::nearSide);
}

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

void appendBestPlay(EvidenceLine& line, const Oracle& oracle) {
  const Position position = positionAfter(oracle.rules(), line.moves);
  appendBestPlay(line, oracle.rules(), bestPlayFrom(oracle, position));
}

void leaveOpen(Finding& finding, const std::string& searched) {
  finding.verdict = Verdict::skipped;
  finding.summary = fmt::format("left open: {}; --search-limit looks further", searched);
}

}  // namespace morris
