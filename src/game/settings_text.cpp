#include "game/settings_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/board_fields.h"
#include "game/rule_keys.h"

namespace morris {

std::string settingsText(const Rules& rules) {
  const Board& board = rules.board;
  const auto names = [&](const auto& points) {
    return joined(points, [&](Point point) { return board.name(point); }, "-");
  };
  std::vector<Board::Line> lines = board.lines();
  std::ranges::copy(board.reorderedLines(), std::back_inserter(lines));
  std::string text =
      fmt::format("name={}\nlines={}\nlinks={}\n", printable(withoutFolders(rules).label()),
                  joined(lines, names, " "), joined(board.links(), names, " "));
  for (const RuleKey& rule : ruleKeys())
    text += fmt::format("{}={}\n", rule.name, spelled(rule.type.get(rules), "", ""));
  return text;
}

Rules rulesFromSettings(std::string_view text) {
  Field all = {.kind = Field::Kind::table, .place = "the rules"};
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find('\n'), text.size());
    all.children.push_back(parseSetting(text.substr(0, end)));
    all.children.back().place = all.place;
  }
  std::vector<std::string> keys = mapped(ruleKeys(), &RuleKey::name);
  keys.insert(keys.end(), {"name", "lines", "links"});
  all.allowOnly(keys);
  const auto listIn = [&](const std::string& key) {
    Field list = {.kind = Field::Kind::list, .key = key, .place = all.place};
    for (const std::string& word : all.require(key).words())
      list.children.push_back({.key = key, .place = all.place, .scalar = word});
    return list;
  };
  Rules rules = {.name = all.require("name").text()};
  rules.title = rules.name;
  rules.board = boardFrom({.kind = Field::Kind::table,
                           .place = all.place,
                           .children = {listIn("lines"), listIn("links")}});
  for (const RuleKey& rule : ruleKeys()) {
    const Field* given = rule.byDefault ? all.find(rule.name) : &all.require(rule.name);
    if (given == nullptr) {
      rule.reset(rules);
    } else {
      rule.type.read(rules, *given);
    }
  }
  rules.dropSymmetriesNotKept();
  return rules;
}

}  // namespace morris
