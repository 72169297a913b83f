#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "solve/sector/programs/kernels.h"
#include "solve/sector/running/schedule.h"
#include "solve/sector_solver.h"
#include "tables/table_format.h"

namespace morris {

/// What a solve has to do, and the room that it needs, found by counting alone.
class Workload {
 public:
  /// Of a solve from nothing. `tables` must outlive it.
  Workload(const TableSet& tables, const SolveOptions& options);

  /// Leaves out the sectors that are on disk.
  void skip(const OnDisk& onDisk);

  const std::vector<Job>& jobs() const { return jobs_; }
  const std::set<Sector>& missing() const { return missing_; }
  Storage storageOf(Sector sector) const {
    return storesAll_ ? Storage::whole : morris::storageOf(rules_, sector);
  }
  /// Whether the sector's file has all its values, once it is written.
  bool endsWhole(Sector sector) const {
    return (missing_.contains(sector) ? storageOf(sector) : onDisk_.at(sector)) == Storage::whole;
  }
  std::uint64_t slots() const { return slotsFor(mostWaiting()); }
  std::uint64_t slotBytes() const { return slotBytes_; }
  int threads() const;

  /// The likely time of one core.
  double secondsOf(const Job& job) const;
  SolveCost cost() const;

  const Kernels& kernels;
  const SplitBoard board;
  const Lanes lanes;

 private:
  /// The tables that wait at one time for a later job.
  struct Waiting {
    std::uint64_t tables = 0;
    std::uint64_t bytes = 0;
    std::uint64_t scratchBytes = 0;  ///< of those that the database does not hold
  };

  const Shape& shapeOf(Sector sector) const { return shapes_.at({sector.mover, sector.waiting}); }
  std::uint64_t fileBytes(Sector sector, double bytesPerEntry) const;
  std::uint64_t memoryToKeepTo(const SolveOptions& options) const;
  Waiting mostWaiting() const;
  std::uint64_t slotsFor(Waiting waiting) const;
  std::uint64_t programBytes() const;
  std::uint64_t memoryBesideTables() const;

  const TableSet& tables_;
  const Rules& rules_ = tables_.rules;
  TableId id_{tables_, {}};
  std::uint64_t entries_ = 0;
  bool storesAll_ = false;
  std::uint64_t slotBytes_ = 0;
  std::uint64_t memory_ = 0;
  std::map<std::pair<int, int>, Shape> shapes_;
  std::vector<std::uint64_t> classes_;  ///< of the sets of so many points
  OnDisk onDisk_;
  std::set<Sector> missing_;
  std::vector<Job> jobs_;
};

}  // namespace morris
