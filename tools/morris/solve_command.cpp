#include <fmt/format.h>

#include <chrono>

#include "base/error.h"
#include "base/machine.h"
#include "base/shell.h"
#include "base/text.h"
#include "commands.h"
#include "notation/rule_file.h"
#include "progress.h"
#include "signals.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::vector<std::string> games;
  bool force = false;
  bool dryRun = false;
  bool withLimit = false;
  std::optional<std::uint64_t> memory;
};

/// The command line without --force, which a stopped rebuild no longer needs.
std::string commandToGoOn(const Arguments& arguments, const Context& context) {
  std::vector<std::string> words = mapped(arguments.games, pathArgument);
  for (const std::string& change : context.options().changes)
    words.insert(words.end(), {"--set", change});
  if (arguments.memory)
    words.insert(words.end(), {"--memory", fmt::format("{}MB", *arguments.memory / 1'000'000)});
  if (arguments.withLimit) words.emplace_back("--with-limit");
  return context.command("solve", words);
}

void solve(const Rules& rules, const Arguments& arguments, const Context& context) {
  const auto start = std::chrono::steady_clock::now();
  SolveReport report;
  try {
    const DeferredInterrupt interrupt;
    Progress progress(context, "solving " + rules.label());
    report = solveSectors(rules, context.home(),
                          {.memory = arguments.memory,
                           .onProgress = [&](double done) { progress.update(done); },
                           .onRemark = [&](std::string_view remark) { context.note(remark); },
                           .stop = interrupt.flag(),
                           .discardScratch = closeInBackground});
  } catch (const Interrupted&) {
    context.note(fmt::format("stopped; `{}` goes on from here", commandToGoOn(arguments, context)));
    resumeInterrupt();
    throw;
  }
  resumeInterrupt();
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  if (time.count() >= 1) {
    context.note(fmt::format("{} {} in {}: {}", report.sectorsWritten > 0 ? "solved" : "verified",
                             rules.label(), durationText(time.count()), report.folder.string()));
  }
}

/// The games, each followed by its limitRules() if those are wanted and needed.
std::vector<Rules> databasesFor(const Arguments& arguments, const Context& context) {
  std::vector<Rules> all;
  for (const Rules& rules :
       context.games(arguments.games.empty() ? defaultGames() : arguments.games)) {
    all.push_back(rules);
    if (!arguments.withLimit) continue;
    if (needsLimitTables(rules)) {
      all.push_back(limitRules(rules));
    } else {
      context.note(rules.label() +
                   (rules.moveLimit ? " needs no more tables for its move limit"
                                    : " has no move limit; --set move_limit=PLIES gives it one"));
    }
  }
  return all;
}

int run(const Arguments& arguments, Context& context) {
  const std::vector<Rules> games = databasesFor(arguments, context);
  if (arguments.memory) {
    for (const Rules& rules : games) requireEnoughMemory(rules, *arguments.memory, "--memory");
  }
  if (arguments.dryRun) {
    const auto costs = mapped(games, [&](auto& game) {
      return std::pair(game, costWithSummary(game, {.memory = arguments.memory}));
    });
    return context.print(costs, availableMemory(), availableDisk(context.home().path()));
  }
  // All before the first, so that a rebuild that is stopped goes on with every game.
  if (arguments.force) {
    for (const Rules& rules : games) context.home().markForRebuild(rules);
  }
  std::vector<Statistics> summaries;
  for (const Rules& rules : games) {
    solve(rules, arguments, context);
    const Statistics summary = summarise(context.database(rules));
    if (rules.tableLimit) {
      summaries.back().underLimit = summary.all();
    } else {
      summaries.push_back(summary);
    }
  }
  return context.print(summaries);
}

}  // namespace

void addSolveCommand(const Command& parent) {
  const Command command = parent.add(
      "solve", "Solve games, store their databases and compare them",
      {"morris solve", "morris solve six five", "morris solve nine --with-limit --dry-run"});
  auto& arguments = command.onRun(run);
  command.arguments("RULES", arguments.games,
                    "Shipped games or rule files (default: " + listed(defaultGames(), "and") + ")");
  command.flag("--with-limit", arguments.withLimit,
               "Also build the tables that apply the move limit exactly");
  command.flag("--force", arguments.force, "Rebuild even the tables that are stored and sound");
  command.flag("--dry-run", arguments.dryRun,
               "Only estimate the memory, disk and time that it takes");
  command.size("--memory", arguments.memory,
               "Use at most so much memory, such as 4GB; --dry-run shows the default");
  command.allowChanges();
  command.formats({"text", "json"});
}

}  // namespace morris::cli
