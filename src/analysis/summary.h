#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "store/database.h"

namespace morris {

/// A solved game at a glance.
struct Summary {
  /// Whether the counts are of the reachable positions, on all of which the two solvers then agree.
  /// Otherwise they are of every arrangement in the game's sectors.
  bool isReachable = false;
  std::array<std::uint64_t, 3> counts{};  ///< by Outcome
  Value start;
  std::map<Point, Value> openings;  ///< for White, counting the first move

  std::uint64_t count(Outcome outcome) const {
    return counts.at(static_cast<std::size_t>(outcome));
  }
  std::uint64_t positions() const { return counts[0] + counts[1] + counts[2]; }
};

/// Runs the graph solver too if the game can be listed, and throws CheckFailure if it differs.
Summary summarise(const Database& database);

}  // namespace morris
