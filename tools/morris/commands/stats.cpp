#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "finding/position_table.h"
#include "report/report.h"

namespace morris::cli {
namespace {

struct StatsArguments {
  std::optional<std::string> by;
  bool fold = false;
};

int runStats(const StatsArguments& arguments, Context& context) {
  const Rules rules = context.game();
  if (arguments.fold && !isListable(rules)) {
    throw InputError(printable(rules.label()) +
                     " is too large to list, so it cannot be folded; leave out --fold to count "
                     "every arrangement");
  }
  if (!canCount(rules)) {
    const std::vector<std::string> part = {"--sector", sectorsOf(rules).back().name()};
    throw InputError(
        fmt::format("{} has up to {} positions, too many to count; write a part, as with `{}`",
                    rules.label(), grouped(positionBound(rules)),
                    context.style().command("export table", rules.arguments(), part)));
  }
  std::optional<Grouping> by;
  if (arguments.by)
    by = static_cast<Grouping>(std::ranges::find(groupingNames, *arguments.by) -
                               groupingNames.begin());
  const bool asCsv = context.format() == Format::csv;
  const bool isOverview = !by && !asCsv;
  const Oracle oracle = context.oracle(rules);
  Statistics statistics = statisticsOf(oracle.tables(), arguments.fold, isOverview);
  countSpoilt(oracle, statistics);
  if (isOverview) statistics.longestWin = longestWinIn(oracle.tables(), statistics);
  if (asCsv && rules.moveLimit && !statistics.isUnspoilt()) {
    context.note(fmt::format("The counts ignore the move limit: {}.",
                             spoiltText(statistics, context.style())));
  }
  if (asCsv && statistics.coverage == Coverage::arrangements && !rules.captures()) {
    context.note("The game is too large to list, so every arrangement is counted.");
  }
  return context.print(statistics, by);
}

}  // namespace

void addStatsCommand(const Command& parent) {
  const Command command =
      parent.add("stats", "Count a game's positions by value, depth and phase",
                 {"morris stats three", "morris stats tic-tac-toe --fold --by value",
                  "morris stats five --by sector --format csv"});
  auto& arguments = command.onRun(runStats);
  command.game();
  command.choice("--by", {groupingNames.begin(), groupingNames.end()}, arguments.by,
                 "Give this one table (default: an overview; in CSV, depth)");
  command.flag("--fold", arguments.fold,
               "Count the reachable positions, and symmetric ones only once");
  command.formats({Format::text, Format::csv, Format::json});
}

}  // namespace morris::cli
