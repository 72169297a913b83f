#include <fmt/format.h>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "game/rule_keys.h"
#include "report/board_text.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {
namespace {

std::string describe(const Rules& rules, bool colour) {
  const Board& board = rules.board;
  std::string text = headingText(rules) + "\n";
  // The description is of the game as its file has it.
  if (!rules.description.empty() && rules.changes.empty())
    text += printable(rules.description) + "\n";
  text += "\n" + drawBoard(board, Position::start(rules), std::nullopt, colour) + "\n";
  if (!board.links().empty()) text += linksText(board) + "\n\n";
  std::map<std::pair<int, std::string>, std::string> byHeading;
  for (const RuleKey& rule : ruleKeys()) {
    if (!rule.wording || rule.wording(rules).empty()) continue;
    std::string& words = byHeading[rule.heading];
    words.insert(std::min(words.find(';'), words.size()), rule.wording(rules));
  }
  TextRows rows;
  for (const auto& [heading, words] : byHeading) rows.push_back({heading.second, words});
  rows.push_back({"board", fmt::format("{}, {}, {}, {}{}", counted(board.size(), "point", "points"),
                                       counted(board.lines().size(), "line", "lines"),
                                       counted(board.joins().size(), "join", "joins"),
                                       counted(board.symmetries().size(), "symmetry", "symmetries"),
                                       board.hasAllSymmetries() ? "" : " in use (it has more)")});
  rows.push_back({"fingerprint", fingerprint(rules)});
  if (!rules.otherNames.empty()) {
    rows.push_back({"other names", printable(listed(rules.otherNames, "or"))});
  }
  if (!rules.source.empty()) rows.push_back({"source", printable(rules.source)});
  return text + alignColumns(rows);
}

Json rulesJson(const Rules& rules) {
  const Board& board = rules.board;
  Json json = citationJson(rules);
  json["title"] = rules.title;
  for (const RuleKey& rule : ruleKeys()) {
    std::visit([&](const auto& value) { json[rule.name] = value; }, rule.type.get(rules));
  }
  json["points"] = namesOf(board, board.points());
  const auto name = [&](Point point) { return board.name(point); };
  for (const auto& line : board.lines()) json["lines"].push_back(mapped(line, name));
  for (const auto& join : board.joins()) json["joins"].push_back(mapped(join, name));
  json["symmetries"] = board.symmetries().size();
  return json;
}

}  // namespace

std::string render(const Rules& rules, const Style& style) {
  return style.format == Format::json ? jsonText(rulesJson(rules)) + "\n"
                                      : describe(rules, style.colour);
}

std::string render(const std::vector<Rules>& games, const Style& style) {
  TextRows rows = {{"name", "points", "men", "a line", "title"}};
  Json json;
  for (const Rules& rules : games) {
    const Json& game = json["games"].emplace_back(rulesJson(rules));
    rows.push_back({rules.name, std::to_string(rules.board.size()), cellOf(game["men"]),
                    cellOf(game["line"]), rules.title});
  }
  return style.format == Format::json ? jsonText(json) + "\n" : alignColumns(rows, "lrrl");
}

}  // namespace morris
