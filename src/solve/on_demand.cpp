#include "solve/on_demand.h"

#include <fmt/format.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "game/stretch.h"
#include "store/manifest.h"

namespace morris {

std::vector<Rules> tablesOf(const Rules& rules) {
  if (rules.tableLimit || !needsLimitTables(rules)) return {rules};
  return {rules, limitRules(rules)};
}

SolveCost estimateSolves(const std::vector<Rules>& tables, const SolveOptions& options) {
  SolveCost all;
  for (const Rules& rules : tables) all.append(estimateSolve(rules, options));
  return all;
}

std::vector<PlannedSolve> planSolves(const std::vector<Rules>& games, const DatabaseHome& home) {
  std::vector<PlannedSolve> solves;
  std::set<std::string> seen;
  for (const Rules& rules : games) {
    if (home.hasFinished(rules) || !seen.insert(tableFingerprint(rules)).second) continue;
    solves.push_back({rules, estimateSolve(rules)});
  }
  std::ranges::sort(solves, {},
                    [](const PlannedSolve& solve) { return solve.cost.likelyCoreSeconds; });
  return solves;
}

std::string costText(const SolveCost& cost) {
  return fmt::format(
      "needs at most {} of memory and {} of disk, and is likely to take {} and keep {}",
      byteSize(cost.memory), byteSize(cost.disk), durationText(std::ceil(cost.likelySeconds)),
      byteSize(cost.likelyDatabase));
}

Database openOrSolve(const Rules& rules, const DatabaseHome& home, const SolveOptions& options) {
  const auto folder = home.find(rules);
  if (folder && isFinished(*folder)) return {rules, *folder};
  if (folder) requireKnownFormat(*folder);
  if (estimateSolve(rules).allowsSolvingOnDemand())
    return {rules, solveSectors(rules, home, options).folder};
  const std::string problem = folder ? fmt::format("is unfinished ({} is missing)",
                                                   printable(manifestPath(*folder).string()))
                                     : "is not in " + printable(home.path().string());
  throw MissingDatabase(fmt::format("the database of {} {}; solving it {}",
                                    printable(rules.label()), problem,
                                    costText(estimateSolves(tablesOf(rules)))));
}

}  // namespace morris
