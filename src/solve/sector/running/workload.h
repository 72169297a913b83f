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
  /// One of the sets of tables that it makes.
  struct Part {
    TableSet tables;
    std::uint32_t format = usualFormat;
    OnDisk onDisk;
    std::set<Sector> missing;
  };

  /// Of a solve from nothing. That of stretches is one of their values too.
  Workload(const TableSet& tables, const SolveOptions& options);
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;

  /// Leaves out the sectors that are on disk, given those of each part.
  void skip(const std::vector<OnDisk>& onDisk);
  /// Leaves out all the values, as if they had been solved with these options.
  void skipValues();
  /// Writes no values, and reads none from disk. Comes before skip().
  void leaveValuesAlone();
  /// Writes nothing, and only works out the values of these sectors.
  void onlyVisit(const std::set<Sector>& sectors, const OnDisk& onDisk);

  const Rules& rules() const { return parts_.front().tables.rules; }
  /// The values, and then any stretches.
  const std::vector<Part>& parts() const { return parts_; }
  bool hasLimit() const { return parts_.size() > 1; }
  const std::vector<Job>& jobs() const { return jobs_; }
  Storage storageOf(Sector sector) const {
    return storesAll_ ? Storage::whole : morris::storageOf(rules(), sector);
  }
  /// Whether the sector's values are read back from the database if their room is needed. Those of
  /// any other wait in the scratch file, which is quicker but takes more disk.
  bool isReloaded(Sector sector) const;
  std::uint64_t slots() const { return slotsFor(mostWaiting()); }
  std::uint64_t slotBytes() const { return slotBytes_; }
  int threads() const;

  /// The likely time of one core.
  double secondsOf(const Job& job) const;
  double secondsOf(const Job& job, const Part& part) const;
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
    std::uint64_t banBytes = 0;
  };

  const Shape& shapeOf(Sector sector) const { return shapes_.at({sector.mover, sector.waiting}); }
  std::uint64_t roomOf(Sector sector) const {
    return SolvedTable::roomFor(shapeOf(sector), hasLimit());
  }
  /// Of the sector's positions with a ban, for one kind of table.
  std::uint64_t banBytesOf(Sector sector) const;
  std::uint64_t memoryForBans() const;
  /// Without the sectors that have positions with a ban. No file holds those, so their tables are
  /// worked out again.
  OnDisk usable(OnDisk onDisk) const;
  std::uint64_t fileBytes(Sector sector, double bytesPerEntry) const;
  double likelyBytesPerEntry(const Part& part, Sector sector) const;
  static std::uint64_t memoryToKeepTo(const SolveOptions& options);
  Waiting withValuesAside(Waiting waiting, const std::set<Sector>& counted, const Job& job) const;
  Waiting mostWaiting() const;
  std::uint64_t slotsFor(Waiting waiting) const;
  std::uint64_t programBytes() const;
  std::uint64_t memoryBesideTables() const;

  std::vector<Part> parts_;
  TableId id_{rules(), {}};
  std::set<Sector> withWaitingBans_ = sectorsWithWaitingBans(rules());
  std::uint64_t entries_ = 0;
  bool storesAll_ = false;
  std::uint64_t slotBytes_ = 0;
  std::uint64_t memory_ = 0;
  bool savesDisk_ = false;
  std::map<std::pair<int, int>, Shape> shapes_;
  std::vector<std::uint64_t> classes_;  ///< of the sets of so many points
  std::vector<Job> jobs_;
};

}  // namespace morris
