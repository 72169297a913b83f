#pragma once

#include <optional>
#include <set>
#include <string>

#include "solve/sector_solver.h"

namespace morris {

/// The rule that the sector solver cannot take, as a rule file spells it, if the game has one.
std::optional<std::string> ruleBeyondSectors(const Rules& rules);

/// The memory and the time that a GameGraph of the whole game takes.
SolveCost graphCost(const Rules& rules);
/// The same for writeGraphTables(). Throws Unsolvable if the game is too large for that.
SolveCost graphTablesCost(const Rules& rules);

/// Values every arrangement with the graph solver, and writes these sectors.
void writeGraphTables(const TableSet& tables, const std::filesystem::path& folder,
                      const std::set<Sector>& sectors, const SolveOptions& options);

}  // namespace morris
