#include <fmt/format.h>

#include "base/text.h"
#include "base/text_table.h"
#include "base/version.h"
#include "game/names.h"
#include "report/board_text.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {
namespace {

std::vector<std::string> valuesRow(const std::string& title,
                                   const Both<std::optional<Worth>>& values,
                                   const std::string& missing) {
  std::vector<std::string> row = {title};
  for (const std::optional<Worth>& value : values) {
    row.push_back(value ? resultText(*value, Colour::white) : missing);
  }
  return row;
}

std::string valuesText(const Both<Rules>& rules, const Comparison& comparison) {
  TextRows rows = {{"", printable(rules[0].label()), printable(rules[1].label())},
                   {"fingerprint", fingerprint(rules[0]), fingerprint(rules[1])}};
  if (const auto& positions = comparison.positions) {
    rows.push_back(
        {"positions", grouped(positions->reachable[0]), grouped(positions->reachable[1])});
  }
  rows.push_back(valuesRow("the start", {comparison.start[0], comparison.start[1]}, ""));
  for (const auto& [move, values] : comparison.openings) {
    rows.push_back(valuesRow("opening " + moveName(rules[0].board, move), values, "not allowed"));
    if (values[0] != values[1]) rows.back().emplace_back("differs");
  }
  return alignColumns(rows);
}

std::string otherMovesText(const Both<Rules>& rules, const Parting& parting) {
  const Board& board = rules[0].board;
  std::string text =
      fmt::format("\nThe legal moves first differ {}:\n", whereText(board, parting.moves));
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (parting.ownMoves.at(i).empty()) continue;
    text += fmt::format("  only {} allows {}\n", printable(rules.at(i).label()),
                        listed(namesOf(board, parting.ownMoves.at(i)), "and"));
  }
  return text;
}

std::string positionsText(const Both<Rules>& rules, const SharedPositions& positions, bool colour) {
  const Board& board = rules[0].board;
  std::string text =
      alignColumns({{"shared positions", grouped(positions.shared)},
                    {"  with another outcome", grouped(positions.otherOutcome)},
                    {"  with only another number of plies", grouped(positions.otherPlies)}},
                   "lr");
  if (positions.byMoves) text += otherMovesText(rules, *positions.byMoves);
  const auto& parting = positions.byOutcome ? positions.byOutcome : positions.byPlies;
  if (!parting) return text + "\nNo line that is legal under both leads to different values.\n";
  TextRows rows;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    rows.push_back({"", printable(rules.at(i).label()),
                    resultText(parting->values.at(i), parting->position.toMove)});
  }
  text += fmt::format("\nThe {} first differ {}:\n{}", positions.byOutcome ? "outcomes" : "plies",
                      whereText(board, parting->moves), alignColumns(rows));
  if (parting->moves.empty()) return text;
  return text + "\n" + drawBoard(board, parting->position, parting->moves.back(), colour);
}

std::string comparisonText(const Both<Rules>& rules, const Comparison& comparison, bool colour) {
  return fmt::format("{}\n{}\nAn opening's plies count that move. Compared by morris {}.\n",
                     valuesText(rules, comparison),
                     comparison.positions
                         ? positionsText(rules, *comparison.positions, colour)
                         : "A game this large cannot be listed, so only the start and the "
                           "openings are compared.\n",
                     programVersion());
}

Json valuesJson(const Both<std::optional<Worth>>& values) {
  return mapped(values, [](const auto& value) { return value ? valueJson(*value) : Json(); });
}

Json partingJson(const Board& board, const std::optional<Parting>& parting) {
  if (!parting) return {};
  return {{"moves", namesOf(board, parting->moves)},
          {"to_move", colourName(parting->position.toMove)},
          {"values", valuesJson({parting->values[0], parting->values[1]})},
          {"own_moves", Json::array({namesOf(board, parting->ownMoves[0]),
                                     namesOf(board, parting->ownMoves[1])})}};
}

Json comparisonJson(const Both<Rules>& rules, const Comparison& comparison) {
  const Board& board = rules[0].board;
  Json json = {{"games", Json::array({citationJson(rules[0]), citationJson(rules[1])})}};
  json["start"] = valuesJson({comparison.start[0], comparison.start[1]});
  json["openings"] = Json::array();
  for (const auto& [move, values] : comparison.openings) {
    json["openings"].push_back({{"move", moveName(board, move)}, {"values", valuesJson(values)}});
  }
  json["positions"] = nullptr;
  if (const auto& positions = comparison.positions) {
    json["positions"] = {{"reachable", positions->reachable},
                         {"shared", positions->shared},
                         {"other_outcome", positions->otherOutcome},
                         {"other_plies", positions->otherPlies},
                         {"first_other_outcome", partingJson(board, positions->byOutcome)},
                         {"first_other_plies", partingJson(board, positions->byPlies)},
                         {"first_other_moves", partingJson(board, positions->byMoves)}};
  }
  return json;
}

}  // namespace

std::string render(const Comparison& comparison, const Style& style) {
  if (style.format == Format::json)
    return jsonText(comparisonJson(comparison.rules, comparison)) + "\n";
  return comparisonText(comparison.rules, comparison, style.colour);
}

}  // namespace morris
