#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "finding/table_filter.h"
#include "finding/value_search.h"
#include "values/oracle.h"

namespace morris {

/// Positions among which are all of some part of a game that pass a filter, in the order of their
/// ids: a list, or else every arrangement of a sector.
struct Candidates {
  std::optional<std::vector<Position>> list;
  Sector sector;
  Colour toMove = Colour::white;

  std::uint64_t size(const Board& board) const {
    return list ? list->size() : arrangements(board, sector);
  }
  Position at(const Board& board, std::uint64_t index) const {
    return list ? (*list)[index] : positionAt(board, sector, toMove, index);
  }
};

/// Narrows a game's arrangements down by the counts and the rows that its database stores.
class CandidateFinder {
 public:
  CandidateFinder(const Oracle& oracle, TableFilter filter, Threads threads);

  /// Whether the position's value in the table leaves it a candidate.
  bool mayPass(const Position& position, const Database& database) const;
  /// At most so many of the sector's arrangements pass the filter.
  std::uint64_t mostIn(Sector sector);
  std::uint64_t mostInAll();
  /// It lists them if that is quicker than trying this `share` of the arrangements, and takes no
  /// more than `room` positions.
  Candidates in(Sector sector, double share, bool isScattered, std::uint64_t room);

 private:
  /// Whether the other side could be to move with the same men.
  bool canBeTurned(Sector sector, Colour toMove) const;
  /// These may be of the sector with the other side to move.
  std::vector<ValueSearch::Query> queriesFor(Sector sector);

  Database database_;
  TableFilter filter_;
  std::vector<TableRange> ranges_;
  Turns turns_;
  ValueSearch search_;
};

}  // namespace morris
