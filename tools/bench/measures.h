#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "store/database_home.h"
#include "values/oracle.h"

namespace morris::bench {

template <class Work>
double secondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A row for each task, from the seconds that it took at each position.
std::string timesTable(const std::vector<std::pair<std::string, std::vector<double>>>& tasks);

struct SolvePlan {
  std::vector<std::string> paths;  ///< each is timed on all threads
  bool alsoOnOneThread = true;     ///< the first of them
  std::optional<std::uint64_t> memory;
  std::string against;  ///< another build of the program, or nothing
};

/// Solves the game from nothing in each way, and prints the figures. `home` is emptied before each,
/// and keeps the last database. Returns whether all ways wrote the same bytes.
bool timeSolves(const Rules& rules, const DatabaseHome& home, const SolvePlan& plan);

/// It opens the game's database anew.
Oracle oracleIn(const Rules& rules, const DatabaseHome& home);
/// Games like a fair player's: nine moves in ten are among the best. Each has at most 60 plies.
std::vector<Game> sampleGames(const Oracle& oracle);
void timeProbes(const Rules& rules, const DatabaseHome& home);

// These two take positions from so many plausible games, and ask a file of outcomes.
void timeOutcomes(const Oracle& oracle, const std::string& path, int games, std::uint32_t seed);
/// Plays on from a won position of each, against the database's longest defence.
void convertWins(const Oracle& oracle, const std::string& path, int games, std::uint32_t seed);

/// A build of the program, and where it keeps its databases.
struct Build {
  std::string program;
  DatabaseHome home;
};

/// Of the whole process, for a command of these words on this game.
double secondsOfRun(const Build& build, std::vector<std::string> words, const Rules& rules);
void timeCommands(const Rules& rules, const std::vector<Build>& builds);

}  // namespace morris::bench
