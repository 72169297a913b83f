#include "solve/on_demand.h"

#include <fmt/format.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "store/manifest.h"

namespace morris {

std::vector<PlannedSolve> planSolves(const std::vector<Rules>& games, const DatabaseHome& home) {
  std::vector<PlannedSolve> solves;
  std::set<std::string> seen;
  for (const Rules& rules : games) {
    const auto folder = home.find(rules);
    if ((folder && isFinished(*folder)) || !seen.insert(tableFingerprint(rules)).second) continue;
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
  const SolveCost cost = estimateSolve(rules);
  if (cost.allowsSolvingOnDemand()) return {rules, solveSectors(rules, home, options).folder};
  const std::string problem = folder ? fmt::format("is unfinished ({} is missing)",
                                                   printable(manifestPath(*folder).string()))
                                     : "is not in " + printable(home.path().string());
  throw MissingDatabase(fmt::format("the database of {} {}; solving it {}",
                                    printable(rules.label()), problem, costText(cost)));
}

}  // namespace morris
