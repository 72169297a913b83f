#include <fmt/format.h>

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "notation/board_text.h"
#include "notation/json_text.h"
#include "notation/names.h"
#include "notation/rule_file.h"
#include "notation/text_table.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::optional<std::string> rules;
};

std::string movingText(const Rules& rules) {
  if (rules.moving == Moving::none) return "never";
  if (rules.moving == Moving::jump) return "to any empty point";
  return fmt::format("along a join to the next point{}",
                     rules.flying ? "; a side down to three flies to any empty point" : "");
}

std::string lineText(const Rules& rules) {
  if (!rules.captures()) return "wins";
  return fmt::format("takes an enemy man{}; a side with fewer than three loses",
                     rules.millsProtect ? ", from a mill only if all are in mills" : "");
}

std::string describe(const Rules& rules, bool colour) {
  const Board& board = rules.board;
  std::string text = printable(fmt::format("{} ({})", rules.title, rules.label())) + "\n";
  // The description is of the game as its file has it.
  if (!rules.description.empty() && rules.changes.empty())
    text += printable(rules.description) + "\n";
  text += "\n" + drawBoard(board, Position::start(rules), std::nullopt, colour) + "\n";
  TextRows rows = {
      {"men", fmt::format("{} a side", rules.men)},
      {"first man", rules.firstManNotOn == 0
                        ? "anywhere"
                        : "not on " + pointNames(board, rules.firstManNotOn, ", ")},
      {"men move", movingText(rules)},
      {"a line", lineText(rules)},
      {"no move", rules.blockedDraws() ? "draws" : "loses"},
      {"repetition", rules.repetitions
                         ? fmt::format("a position that occurs {} times draws", *rules.repetitions)
                         : "never draws"},
      {"move limit",
       rules.moveLimit ? counted(*rules.moveLimit, "ply", "plies") + " with no placement or capture"
                       : "none"},
      {"board", fmt::format("{}, {}, {}, {}{}", counted(board.size(), "point", "points"),
                            counted(board.lines().size(), "line", "lines"),
                            counted(board.joins().size(), "join", "joins"),
                            counted(board.symmetries().size(), "symmetry", "symmetries"),
                            board.hasAllSymmetries() ? "" : " in use (it has more)")},
      {"fingerprint", fingerprint(rules)}};
  if (!rules.otherNames.empty()) {
    rows.push_back({"other names", printable(listed(rules.otherNames, "or"))});
  }
  if (!rules.source.empty()) rows.push_back({"source", printable(rules.source)});
  return text + alignColumns(rows);
}

Json rulesJson(const Rules& rules) {
  constexpr std::array movingNames = {"slide", "jump", "none"};
  const Board& board = rules.board;
  const auto names = [&](const auto& points) {
    Json list = Json::array();
    for (const Point point : points) list.push_back(board.name(point));
    return list;
  };
  Json json = citationJson(rules);
  json["title"] = rules.title;
  json["men"] = rules.men;
  json["line"] = rules.captures() ? "captures" : "wins";
  json["moving"] = movingNames.at(static_cast<std::size_t>(rules.moving));
  json["first_man_not_on"] = names(PointsOf(rules.firstManNotOn));
  json["blocked"] = rules.blockedDraws() ? "draws" : "loses";
  json["repetitions"] = rules.repetitions ? Json(*rules.repetitions) : Json();
  json["move_limit"] = rules.moveLimit ? Json(*rules.moveLimit) : Json();
  json["flying"] = rules.flying;
  json["mills_protect"] = rules.millsProtect;
  json["points"] = names(PointsOf(board.points()));
  for (const auto& line : board.lines()) json["lines"].push_back(names(line));
  for (const auto& join : board.joins()) json["joins"].push_back(names(join));
  json["symmetries"] = board.symmetries().size();
  return json;
}

int run(const Arguments& arguments, Context& context) {
  const bool asJson = context.format() == "json";
  if (arguments.rules) {
    const Rules rules = context.rules(*arguments.rules);
    context.out() << (asJson ? jsonText(rulesJson(rules)) + "\n"
                             : describe(rules, context.colour()));
    return exitDone;
  }
  if (!context.options().changes.empty()) throw InputError("--set needs a game to change");
  TextRows rows = {{"name", "points", "men", "a line", "title"}};
  Json games = Json::array();
  for (const std::string& name : shippedGames()) {
    const Rules rules = loadRules(name);
    rows.push_back({name, std::to_string(rules.board.size()), std::to_string(rules.men),
                    rules.captures() ? "captures" : "wins", rules.title});
    games.push_back(rulesJson(rules));
  }
  context.out() << (asJson ? jsonText({{"games", games}}) + "\n" : alignColumns(rows, "lrrl"));
  return exitDone;
}

}  // namespace

void addRulesCommand(const Command& parent) {
  const Command command =
      parent.add("rules", "List the shipped games, or show one with its board",
                 {"morris rules", "morris rules nine", "morris rules three --set moving=jump"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.allowChanges();
  command.formats({"text", "json"});
}

}  // namespace morris::cli
