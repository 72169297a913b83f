#pragma once

#include "solve/sector_solver.h"
#include "support/support.h"

namespace morris::test {

/// A database that stores only what that of a large game would.
template <class V = Value>
DatabaseOf<V> sparselySolved(const Rules& rules, const TempFolder& home,
                             SolveOptions options = {}) {
  options.storeAllUpTo = 0;
  return databaseIn<V>(rules,
                       solveSectors({rules, V::kind}, DatabaseHome(home.path()), options).folder);
}

}  // namespace morris::test
