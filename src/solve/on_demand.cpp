#include "solve/on_demand.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "solve/sector_solver.h"
#include "store/manifest.h"

namespace morris {
namespace {

constexpr std::uint64_t maxEntriesOnDemand = 30'000'000;

}  // namespace

bool solvesOnDemand(const Rules& rules) {
  return estimateSolve(rules).entries <= maxEntriesOnDemand;
}

Database openOrSolve(const Rules& rules, const DatabaseHome& home) {
  const auto folder = home.find(rules);
  if (folder && isFinished(*folder)) return {rules, *folder};
  if (solvesOnDemand(rules)) return {rules, solveSectors(rules, home).folder};
  const SolveCost cost = estimateSolve(rules);
  const std::string problem = folder ? fmt::format("is unfinished ({} is missing)",
                                                   printable(manifestPath(*folder).string()))
                                     : "is not in " + printable(home.path().string());
  throw MissingDatabase(fmt::format(
      "the database of {} {}; build it with `morris solve {}`, which needs about {} of memory and "
      "{} of disk, and keeps about {}",
      printable(rules.label()), problem, printable(rules.arguments()), byteSize(cost.memory),
      byteSize(cost.disk), byteSize(cost.database)));
}

}  // namespace morris
