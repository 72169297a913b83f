#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "export/picture/sector_pictures.h"
#include "finding/position_table.h"
#include "plumbing/long_task.h"
#include "report/endgame.h"
#include "report/report.h"
#include "surveys/reachable.h"

namespace morris::cli {
namespace {

struct StatsArguments {
  std::optional<std::string> by;
  bool reachable = false;
  bool fold = false;
  std::optional<std::uint64_t> memory;
};

void requireCountable(const Rules& rules, const Context& context) {
  if (canCount(rules)) return;
  const std::vector<std::string> part = {"--sector", sectorsOf(rules).back().name()};
  throw InputError(
      fmt::format("{} has up to {} positions, too many to count; add --reachable, or write a part, "
                  "as with `{}`",
                  rules.label(), grouped(positionBound(rules)),
                  context.style().command("export table", rules.arguments(), part)));
}

Statistics count(const StatsArguments& arguments, const Rules& rules, const Oracle& oracle,
                 bool withShape, const Context& context) {
  const Coverage reached = arguments.fold ? Coverage::classes : Coverage::reachable;
  if (!arguments.fold && !arguments.reachable) {
    requireCountable(rules, context);
    return statisticsOf(oracle.tables(), std::nullopt, withShape);
  }
  if (oracle.isListable()) return statisticsOf(oracle.tables(), reached, withShape);
  if (arguments.memory)
    requireEnoughMemory(withSymmetriesOfPlay(rules), *arguments.memory, "--memory");
  const Database& database = oracle.tables().database();
  ReachCounts counts;
  runLongTask(context, "finding the reachable positions of " + rules.label(),
              reachCommand(rules, context.style()), arguments.memory,
              [&](const SolveOptions& options) {
                counts = countReachable(database, context.home(), options);
              });
  return statisticsOf(oracle.tables(), reached, counts);
}

int runStats(const StatsArguments& arguments, Context& context) {
  const Rules rules = context.game();
  std::optional<Grouping> by;
  if (arguments.by)
    by = static_cast<Grouping>(std::ranges::find(groupingNames, *arguments.by) -
                               groupingNames.begin());
  if (context.wantsPicture() && by != Grouping::sector && by != Grouping::endgame)
    throw InputError("a picture needs --by sector, for the map of the game, or --by endgame");
  const bool asCsv = context.format() == Format::csv;
  const bool isOverview = !by && !asCsv;
  const Oracle oracle = context.oracle(rules);
  Statistics statistics = count(arguments, rules, oracle, isOverview, context);
  if (by == Grouping::endgame && EndgameGrid(statistics).cells.empty())
    throw InputError(printable(rules.label()) +
                     " has no endgame: it is over before all the men are placed");
  if (context.wantsPicture())
    return context.draw((by == Grouping::endgame ? endgamePicture : sectorMapPicture)(
        statistics, context.options().isBare, context.width()));
  countSpoilt(oracle, statistics);
  if (isOverview) statistics.longestWin = longestWinIn(oracle.tables(), statistics);
  if (asCsv && rules.hasLimit() && !statistics.isUnspoilt()) {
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
                  "morris stats five --reachable", "morris stats five --by sector --format csv",
                  "morris stats five --by endgame -o endgames.svg"});
  auto& arguments = command.onRun(runStats);
  command.game();
  command.choice("--by", {groupingNames.begin(), groupingNames.end()}, arguments.by,
                 "Give this one table or picture (default: an overview; in CSV, depth)");
  command.flag("--reachable", arguments.reachable,
               "Count the positions that play can reach, and not every arrangement");
  command.flag("--fold", arguments.fold,
               "Count the reachable positions, and symmetric ones only once");
  command.size("--memory", arguments.memory,
               "Use at most so much memory to find the reachable positions");
  command.formats({Format::text, Format::csv, Format::json, Format::svg});
}

}  // namespace morris::cli
