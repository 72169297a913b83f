#pragma once

#include "store/database.h"
#include "store/database_home.h"

namespace morris {

/// Whether the game takes about a second or less to solve.
bool solvesOnDemand(const Rules& rules);

/// Opens the game's database, and first solves it if it is missing and solvesOnDemand(). Otherwise
/// throws MissingDatabase, with the command that builds it and the memory and disk that it needs.
Database openOrSolve(const Rules& rules, const DatabaseHome& home);

}  // namespace morris
