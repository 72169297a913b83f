#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "finding/barred_ranking.h"
#include "finding/table_filter.h"
#include "finding/value_search.h"
#include "values/oracle.h"

namespace morris {

/// Positions among which are all of some part of a game that pass a filter, in the order of their
/// ids: a list, or a sector's positions with a ban, or else all its arrangements.
struct Candidates {
  std::optional<std::vector<Position>> list;
  std::optional<BarredRanking> barred;
  Sector sector;
  /// If set, those of the list get it too.
  std::optional<Colour> toMove;

  std::uint64_t size(const Board& board) const;
  /// Among those with a ban, some indexes have none.
  std::optional<Position> at(const Board& board, std::uint64_t index) const;
};

/// The sectors and the sides to move that a table has rows for, unless its game is listed.
Turns turnsOfRows(const Rules& rules, const TableFilter& filter);

/// Narrows a game's positions down by the counts and the rows that its database stores.
class CandidateFinder {
 public:
  CandidateFinder(const Oracle& oracle, TableFilter filter, Threads threads);

  /// Those that may have rows, in the order of the ids.
  std::vector<Sector> sectors() const { return sectorsOf(rowTurns_); }
  /// The sides to move that the sector has rows for.
  const std::set<Colour>& sidesIn(Sector sector) const { return rowTurns_.at(sector); }
  /// Whether its value in the table, and whether play reaches it, leave the position a candidate.
  bool mayPass(const Position& position, const Database& database) const;
  /// At most so many of the sector's positions pass the filter, for one side.
  std::uint64_t mostIn(Sector sector);
  std::uint64_t mostInAll();
  /// Those with no ban, and then those with one. It lists them if that is quicker than trying this
  /// `share` of them, and takes no more than the `room` that is left, in positions.
  std::array<Candidates, 2> in(Sector sector, double share, bool isScattered, std::uint64_t& room);

 private:
  /// Whether the filter admits any of the sector's positions, as far as that takes no database.
  bool mayHaveRows(Sector sector) const;
  bool hasWantedValue(const Position& position, const Database& database) const;

  /// These may be of the sector with the other side to move.
  std::vector<ValueSearch::Query> queriesFor(Sector sector);
  std::uint64_t mostArrangementsIn(Sector sector);
  Candidates arrangementsIn(Sector sector, double share, bool isScattered, std::uint64_t room);

  // No table holds the positions with a ban, and only those that play reaches are rows.
  std::uint64_t mostBarredIn(Sector sector) const;
  Candidates barredIn(Sector sector, double share, bool isScattered, std::uint64_t room) const;
  std::vector<Position> listBarred(Sector sector, const BarredRanking& ranking) const;

  Database database_;
  TableFilter filter_;
  std::vector<TableRange> ranges_;
  Turns turns_;
  Turns rowTurns_;
  Threads threads_;
  ValueSearch search_;
};

}  // namespace morris
