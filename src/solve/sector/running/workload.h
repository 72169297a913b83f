#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "solve/sector/programs/kernels.h"
#include "solve/sector/running/schedule.h"
#include "solve/sector_solver.h"
#include "store/database.h"

namespace morris {

/// What a solve has to do, and the room that it needs, found by counting alone.
class Workload {
 public:
  /// Of a solve from nothing. `rules` must outlive it.
  Workload(const Rules& rules, const SolveOptions& options);

  /// Leaves out the sectors that are `done`. Those that are `readable` have their values on disk.
  void skip(const std::set<Sector>& done, const std::set<Sector>& readable);

  const std::vector<Job>& jobs() const { return jobs_; }
  const std::set<Sector>& missing() const { return missing_; }
  bool storesValues(Sector sector) const { return storesAll_ || isWorthStoring(rules_, sector); }
  std::uint64_t slots() const { return slots_; }
  std::uint64_t slotBytes() const { return slotBytes_; }
  int threads() const;

  /// The likely time of one core.
  double secondsOf(const Job& job) const;
  SolveCost cost() const;

  const Kernels& kernels;
  const SplitBoard board;
  const Lanes lanes;

 private:
  const Shape& shapeOf(Sector sector) const { return shapes_.at({sector.mover, sector.waiting}); }
  std::uint64_t fileBytes(Sector sector, double bytesPerEntry) const;
  std::pair<std::uint64_t, std::uint64_t> mostWaiting() const;
  std::uint64_t programBytes() const;
  std::uint64_t memoryBesideTables() const;

  const Rules& rules_;
  int sides_ = rules_.coloursMatter() ? 2 : 1;
  std::uint64_t entries_ = 0;
  bool storesAll_ = false;
  std::uint64_t slotBytes_ = 0;
  std::uint64_t slots_ = 0;
  std::map<std::pair<int, int>, Shape> shapes_;
  std::vector<std::uint64_t> classes_;  ///< of the sets of so many points
  std::set<Sector> missing_;
  std::vector<Job> jobs_;
};

}  // namespace morris
