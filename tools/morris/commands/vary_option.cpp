#include "commands/vary_option.h"

#include <fmt/format.h>

#include <cmath>

#include "plumbing/progress.h"
#include "report/report.h"
#include "solve/on_demand.h"

namespace morris::cli {
namespace {

constexpr double mostCoreSeconds = 60;

/// Names the costliest solves, without which the rest would be quick enough.
[[noreturn]] void refuse(const std::vector<PlannedSolve>& solves, double otherSeconds,
                         const Context& context) {
  SolveCost all{.likelyCoreSeconds = otherSeconds, .likelySeconds = otherSeconds};
  std::vector<std::string> commands;
  for (const auto& [tables, cost] : solves) {
    all.append(cost);
    if (all.likelyCoreSeconds > mostCoreSeconds)
      commands.push_back(context.style().command("solve", tables.rules.arguments()));
  }
  const std::string time = durationText(std::ceil(all.likelySeconds));
  if (otherSeconds > mostCoreSeconds) {
    throw InputError(
        fmt::format("these combinations are likely to take {}; vary fewer at once", time));
  }
  throw MissingDatabase(fmt::format(
      "these combinations need {}, likely to take {} and keep {}, with at most {} of memory; vary "
      "fewer, or first run `{}`",
      counted(solves.size(), "solve", "solves"), time, byteSize(all.likelyDatabase),
      byteSize(all.memory), joined(commands, " && ")));
}

}  // namespace

void VaryOption::addTo(const Command& command) {
  command.option("--vary", "KEY=A,B", given,
                 "Try each of these values of a rule, or a range such as 3..9; may be repeated");
}

std::vector<Field> VaryOption::fields() const {
  return mapped(given, [](const std::string& text) { return parseSetting(text, "--vary "); });
}

void solveAll(const std::vector<TableSet>& sets, const Context& context, double otherSeconds) {
  const std::vector<PlannedSolve> solves = planSolves(sets, context.home());
  double total = 0;
  for (const PlannedSolve& solve : solves) total += solve.cost.likelyCoreSeconds;
  if (total + otherSeconds > mostCoreSeconds) refuse(solves, otherSeconds, context);
  Progress progress(context, "solving " + counted(solves.size(), "game", "games"));
  double done = 0;
  for (const PlannedSolve& solve : solves) {
    const double seconds = solve.cost.likelyCoreSeconds;
    solveSectors(
        solve.tables, context.home(),
        {.onProgress = [&](double part) { progress.update((done + part * seconds) / total); },
         .onRemark = [&](std::string_view remark) { context.note(remark); }});
    done += seconds;
  }
}

}  // namespace morris::cli
