#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/sector.h"
#include "store/database_home.h"
#include "system/descriptor.h"

namespace morris {

struct SolveOptions {
  /// One of vectorPaths(); empty for the fastest.
  std::string vectorPath;
  /// A game with more entries than this stores only what storageOf() selects.
  std::uint64_t storeAllUpTo = 50'000'000;
  /// The memory that the solve keeps to, or the least that it needs if that is more. What does not
  /// fit waits in a scratch file. By default it is 8 GB, but at most two thirds of what is
  /// available.
  std::optional<std::uint64_t> memory;

  /// Called now and then with the part that is done, from 0 to 1.
  std::function<void(double)> onProgress;
  /// Called with a remark: that a file is being rebuilt, or that another solve is waited for.
  std::function<void(std::string_view)> onRemark;
  /// Once set, the solve throws Interrupted. What it has finished is kept.
  const std::atomic<bool>* stop = nullptr;
  /// Is handed the scratch file of a solve that ends early, since closing it can take seconds.
  std::function<void(Descriptor)> discardScratch;
};

/// Estimates, by counting alone. Bytes of disk are those still to be written.
struct SolveCost {
  /// For each sector, the waiting side's sets up to symmetry times the mover's sets.
  std::uint64_t entries = 0;

  // Upper bounds.
  std::uint64_t memory = 0;
  std::uint64_t database = 0;
  std::uint64_t disk = 0;  ///< the database, with the scratch file at its largest

  // What games of this size tend to take. Only solving tells how well the values compress, and
  // how many passes they need.
  std::uint64_t likelyDatabase = 0;
  std::uint64_t likelyDisk = 0;
  double likelyCoreSeconds = 0;
  double likelySeconds = 0;  ///< on the threads that it may use here

  /// Adds a solve that comes afterwards. The entries are those of the largest.
  void append(const SolveCost& next);

  /// About a second on two cores. It goes by one core, to be the same on every machine.
  bool allowsSolvingOnDemand() const { return likelyCoreSeconds <= 2; }
};

struct SolveReport {
  std::filesystem::path folder;
  std::size_t sectorsWritten = 0;
  std::string vectorPath;
  std::uint64_t peakScratchBytes = 0;
  // Wall time by stage.
  double capturesSeconds = 0;
  double movingSeconds = 0;
  double stretchesSeconds = 0;
  double bansSeconds = 0;
  double placingSeconds = 0;
  double countingSeconds = 0;
  double storingSeconds = 0;
  double scratchSeconds = 0;  ///< and reading tables back from the database
};

/// The names of the inner loops that this processor can run, the fastest first.
std::vector<std::string> vectorPaths();

/// Of a solve from nothing. Like solveSectors(), it throws Unsolvable if no solver takes the game.
SolveCost estimateSolve(const TableSet& tables, const SolveOptions& options = {});
/// The same, unless the tables are stretches and their values are there already.
SolveCost estimateSolve(const TableSet& tables, const DatabaseHome& home);

/// With the sector solver where the rules allow, and else with the graph solver: brings the game's
/// database up to date, rebuilding only the files that are missing or unsound, or all if it is
/// marked for that or any is in format 1. A solve of stretches does so for their values too. Throws
/// MachineError at once if memory or disk would not do, and NewerFormat.
SolveReport solveSectors(const TableSet& tables, const DatabaseHome& home,
                         const SolveOptions& options = {});

}  // namespace morris
