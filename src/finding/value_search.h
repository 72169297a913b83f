#pragma once

#include <map>
#include <vector>

#include "base/threads.h"
#include "tables/database.h"

namespace morris {

/// Finds all the positions of a sector that have some rare values. It reads a stored table straight
/// through. For any other, it takes moves back from the positions that are one ply nearer the end,
/// or else probes one of each set of symmetric positions.
class ValueSearch {
 public:
  struct Query {
    Sector sector;
    Colour toMove;
    ValueRange range;
    /// If set, positions may be left out unless they have a move to one of these values.
    std::optional<ValueRange> next;

    auto operator<=>(const Query&) const = default;
  };

  /// It keeps no larger answer in memory.
  static constexpr std::uint64_t mostFound = 4'000'000;

  ValueSearch(Database database, Threads threads);

  /// At most so many positions answer the query; where a line captures and it has no `next`, just
  /// so many.
  std::uint64_t countOf(const Query& query);
  /// Rough microseconds of one core, for choosing a method: infinite past mostFound.
  double costOf(const Query& query);
  double probeCost(Sector sector, bool isScattered) const;

  /// In no order.
  std::vector<Position> positions(const Query& query);

 private:
  using Counts = std::map<Value, std::uint64_t>;

  struct Plan {
    double cost = 0;
    bool probesAll = false;
    bool readsTable = true;
    std::vector<Query> successors;  ///< to take moves back from
  };

  /// The sector's counts of those values, if it has any that can be relied on.
  std::optional<Counts> countsFor(const Query& query);
  Query normalised(Query query) const;
  /// For the positions of those values that the query's moves lead to.
  std::vector<Query> queriesAfter(const Query& query, ValueRange range) const;
  void addSuccessor(Plan& plan, const Query& query, const Query& after, double costOfFinding);
  Plan planByOwnValue(const Query& query);
  const Plan& planFor(const Query& query);
  /// The canonical ones.
  std::vector<Position> classes(const Query& query);
  std::vector<Position> stored(const Query& query) const;
  std::vector<Position> probed(const Query& query) const;
  std::vector<Position> takenBack(const Query& query, const std::vector<Position>& after) const;
  /// One of each set of symmetric positions among all that `find` gives for so many items.
  std::vector<Position> gathered(
      std::size_t items, const std::function<std::vector<Position>(std::size_t)>& find) const;

  Database database_;
  const Rules& rules_;
  Threads threads_;
  std::map<Sector, Counts> counts_;
  std::map<Query, Plan> plans_;
};

}  // namespace morris
