#pragma once

#include "solve/sector_solver.h"
#include "store/database.h"

namespace morris {

/// The rules of each set of tables that a game needs: its own, and then any limitRules().
std::vector<Rules> tablesOf(const Rules& rules);

/// Of solving them from nothing, one after the other.
SolveCost estimateSolves(const std::vector<Rules>& tables, const SolveOptions& options = {});

struct PlannedSolve {
  Rules rules;
  SolveCost cost;
};

/// What it takes to give all the games a database, the cheapest solve first.
std::vector<PlannedSolve> planSolves(const std::vector<Rules>& games, const DatabaseHome& home);

/// "needs at most 4 GB of memory and ...".
std::string costText(const SolveCost& cost);

/// Opens the game's database, and first solves it if it is missing and its cost allows. Otherwise
/// throws MissingDatabase, with what it takes to build it.
Database openOrSolve(const Rules& rules, const DatabaseHome& home,
                     const SolveOptions& options = {});

}  // namespace morris
