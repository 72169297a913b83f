#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "store/database_home.h"

namespace morris::bench {

template <class Work>
double secondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct SolvePlan {
  std::vector<std::string> paths;  ///< each is timed on all threads
  bool alsoOnOneThread = true;     ///< the first of them
  std::optional<std::uint64_t> memory;
  std::string against;  ///< another build of the program, or nothing
};

/// Solves the game from nothing in each way, and prints the figures. `home` is emptied before each,
/// and keeps the last database. Returns whether all ways wrote the same bytes.
bool timeSolves(const Rules& rules, const DatabaseHome& home, const SolvePlan& plan);

void timeProbes(const Rules& rules, const DatabaseHome& home);

}  // namespace morris::bench
