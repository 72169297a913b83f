#include <fmt/format.h>

#include <chrono>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "commands/commands.h"
#include "notation/rule_file.h"
#include "plumbing/long_task.h"
#include "report/report.h"
#include "solve/on_demand.h"
#include "system/machine.h"

namespace morris::cli {
namespace {

struct SolveArguments {
  std::vector<std::string> games;
  bool force = false;
  bool dryRun = false;
  bool withLimit = false;
  bool noLimit = false;
  std::optional<std::uint64_t> memory;
};

/// The command line without --force, which a stopped rebuild no longer needs.
std::string commandToGoOn(const SolveArguments& arguments, const Context& context) {
  std::vector<std::string> words = mapped(arguments.games, pathArgument);
  for (const std::string& change : context.options().changes)
    words.insert(words.end(), {"--set", change});
  if (arguments.noLimit) words.emplace_back("--no-limit");
  return context.style().command("solve", words);
}

void solve(const TableSet& tables, const SolveArguments& arguments, const Context& context) {
  const auto start = std::chrono::steady_clock::now();
  SolveReport report;
  runLongTask(context, "solving " + tables.rules.label(), commandToGoOn(arguments, context),
              arguments.memory, [&](const SolveOptions& options) {
                report = solveSectors(tables, context.home(), options);
              });
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  if (time.count() >= 1) {
    context.note(fmt::format("{} {} in {}: {}", report.sectorsWritten > 0 ? "solved" : "verified",
                             tables.rules.label(), durationText(time.count()),
                             context.home().find(tables.rules).value_or(report.folder).string()));
  }
}

TableSet tablesWanted(const Rules& game, const SolveArguments& arguments) {
  return arguments.noLimit ? game : fullTablesOf(game);
}

int estimate(const std::vector<Rules>& games, const SolveArguments& arguments, Context& context) {
  const auto costs = mapped(games, [&](const Rules& game) {
    return std::pair(game,
                     costWithSummary(tablesWanted(game, arguments), {.memory = arguments.memory}));
  });
  return context.print(costs, availableMemory(), availableDisk(context.home().path()));
}

/// From what has been solved, and no more.
Statistics summaryOf(const Rules& game, Context& context) {
  const auto openSolved = [&](const TableSet& tables) {
    if (!context.home().hasFinished(tables))
      throw MissingDatabase(tables.label() + " is not solved");
    return context.open(tables);
  };
  return summarise(Oracle(game, {.open = openSolved}));
}

int runSolve(const SolveArguments& arguments, Context& context) {
  if (arguments.withLimit && arguments.noLimit)
    throw InputError("--with-limit and --no-limit are opposites; give one of the two");
  const std::vector<Rules> games =
      context.games(arguments.games.empty() ? defaultGames() : arguments.games);
  std::vector<TableSet> wanted;
  for (const Rules& game : games) {
    wanted.push_back(tablesWanted(game, arguments));
    if (!arguments.withLimit || needsLimitTables(game)) continue;
    context.note(game.label() + (game.hasLimit()
                                     ? " needs no more tables for its move limit"
                                     : " has no move limit; --set move_limit=PLIES gives it one"));
  }
  if (arguments.memory) {
    for (const TableSet& tables : wanted)
      requireEnoughMemory(tables, *arguments.memory, "--memory");
  }
  if (arguments.dryRun) return estimate(games, arguments, context);
  // All before the first, so that a rebuild that is stopped goes on with every game.
  if (arguments.force) {
    for (const TableSet& tables : wanted) {
      for (const TableSet& part : tables.withValues()) context.home().markForRebuild(part);
    }
  }
  return context.print(mapped(games, [&](const Rules& game) {
    solve(tablesWanted(game, arguments), arguments, context);
    return summaryOf(game, context);
  }));
}

}  // namespace

void addSolveCommand(const Command& parent) {
  const Command command =
      parent.add("solve", "Solve games, store their databases and compare them",
                 {"morris solve", "morris solve six five", "morris solve nine --dry-run"});
  auto& arguments = command.onRun(runSolve);
  command.arguments("RULES", arguments.games,
                    "Shipped games or rule files (default: " + listed(defaultGames(), "and") + ")");
  command.flag("--with-limit", arguments.withLimit,
               "Also build the tables for the move limit, as is the default");
  command.flag("--no-limit", arguments.noLimit,
               "Leave out those tables; the values that need them are then undecided");
  command.flag("--force", arguments.force, "Rebuild even the tables that are stored and sound");
  command.flag("--dry-run", arguments.dryRun,
               "Only estimate the memory, disk and time that it takes");
  command.size("--memory", arguments.memory,
               "Use at most so much memory, such as 4GB; --dry-run shows the default");
  command.allowChanges();
  command.formats({Format::text, Format::json});
}

}  // namespace morris::cli
