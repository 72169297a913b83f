#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "solve/sector/layout/tables.h"
#include "solve/sector/running/scratch_file.h"

namespace morris {

/// The solver's memory: some slots, each as large as the largest table and shared by smaller ones.
/// They are used again and again, since fresh pages are slow. When they run out, the tables needed
/// last go to a scratch file.
class TablePool {
 public:
  /// A cycle holds two tables and their seeds. Before that, the seeds need the tables of a route.
  /// After it, the positions with a ban need the two tables and those of all their routes.
  static std::size_t fewestSlots(const Rules& rules) {
    const int routes = rules.hasBans() && rules.placeOrMove ? 2 : 1;
    return 2 + std::max(2, 1 + routes * rules.mostTaken());
  }

  /// The table stays in memory while a Lease of it lives.
  using Lease = std::shared_ptr<const SolvedTable>;
  /// The numbers of the jobs that will read each table.
  using Readers = std::map<TableKey, std::set<std::size_t>>;

  /// The report is told the time spent waiting for the scratch file.
  TablePool(const Layout& layout, bool hasMarks, std::size_t slots, std::size_t slotBytes,
            Readers readers, ScratchFile& scratch, SolveReport& report);
  TablePool(const TablePool&) = delete;
  TablePool& operator=(const TablePool&) = delete;
  ~TablePool() = default;

  /// Whether its solved tables mark their spoilt positions.
  bool hasMarks() const { return hasMarks_; }

  /// Seeds or a table with arbitrary contents, which last no longer than their leases unless kept.
  template <class Kind>
  std::shared_ptr<const Kind> create(TableKey key) {
    const std::size_t bytes = roundedUp(
        Kind::roomFor(Kind::shapeOf(layout_, key.sector), hasMarks_), Descriptor::pageBytes);
    const auto [slot, start] = makeRoom(bytes);
    auto made =
        std::make_shared<const Kind>(layout_, key, std::span(slot->memory.get() + start, bytes));
    slot->tenants[start] = made;
    return made;
  }
  /// Fills the scores of a table from the database.
  using Reload = std::function<void(const SolvedTable&)>;

  /// Whether this job or a later one reads it.
  bool isWanted(TableKey key) const {
    const auto found = readers_.find(key);
    return found != readers_.end() && !found->second.empty();
  }
  /// If it can be reloaded, only its marks go to the scratch file when its room is needed.
  void keep(const Lease& table, Reload reload = nullptr);
  /// Null if it is not kept.
  Lease find(TableKey key);
  /// Keeps a table until takeBack(), whether or not a later job reads it. It may then be changed.
  void putAside(Lease table);
  Lease takeBack(TableKey key);
  /// Forgets the tables that no later job reads.
  void finishJob(std::size_t number);

 private:
  struct Slot {
    std::shared_ptr<std::uint8_t> memory;
    std::map<std::size_t, std::weak_ptr<const Matrix>> tenants;  ///< by where they start
  };

  struct Place {
    Slot* slot;
    std::size_t start;
  };

  struct Kept {
    Lease table;  ///< null while only on disk
    Reload reload;
    bool hasMarks = false;
    std::unique_ptr<ScratchFile::Copy> copy;
    bool isAside = false;

    /// The part of the table that goes to the scratch file.
    std::span<std::uint8_t> spilt() const {
      if (!reload) return table->room;
      if (!hasMarks) return {};
      return table->room.subspan(table->bytes.size() & -Descriptor::pageBytes);
    }
    bool isOnlyInMemory() const { return !copy && !spilt().empty(); }
  };

  Place makeRoom(std::size_t bytes);
  static std::vector<const Matrix*> tenantsAt(Place place, std::size_t bytes);
  /// The number of the job that reads it next, or -1 if it is in use.
  std::ptrdiff_t nextUse(const Matrix* table) const;
  void evict(Kept& kept);
  void writeAhead();
  void startWriting(Kept& kept);

  const Layout& layout_;
  bool hasMarks_;
  ScratchFile& scratch_;
  SolveReport& report_;
  std::vector<Slot> slots_;
  std::size_t slotBytes_;
  Readers readers_;
  bool hasSpilt_ = false;
  std::map<TableKey, Kept> kept_;  ///< last, so that its writers end before their slots go
};

}  // namespace morris
