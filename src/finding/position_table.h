#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/threads.h"
#include "finding/barred_ranking.h"
#include "finding/table_filter.h"
#include "surveys/statistics.h"

namespace morris {

struct TableRow {
  Position position;
  BestMoves best;                ///< with no moves unless they are asked for
  std::optional<Puzzle> puzzle;  ///< if the filter asks for one
};

/// A game's positions, those of its coverage(), each with its value at clock 0. Rows are found a
/// batch at a time, on all threads.
class PositionTable {
 public:
  using Visit = std::function<void(const TableRow&)>;

  PositionTable(Oracle oracle, TableFilter filter, TableSelection selection = {});

  const Oracle& oracle() const { return oracle_; }
  const Rules& rules() const { return oracle_.rules(); }
  const TableFilter& filter() const { return filter_; }
  const TableSelection& selection() const { return selection_; }
  Coverage coverage() const { return filter_.reach ? Coverage::reachable : coverageOf(rules()); }

  /// By the stored counts, no more rows than this pass the filter.
  std::uint64_t mostRows() const;
  /// Returns their number. A sample of puzzles is not drawn evenly, but made varied.
  std::uint64_t forEachRow(const Visit& visit) const;
  /// Every move of a row, with its value.
  std::vector<ValuedMove> movesOf(const TableRow& row) const;
  /// The position of the first row. It is quick only if the selection has a limit of 1.
  std::optional<Position> first() const;

  /// The number of the row that stands for the position, whether or not the filter admits it. Among
  /// arrangements, colours make no difference, and there is none after a capture that ends the
  /// game. A position with a ban is no arrangement, and has one only in a sample from play.
  std::optional<std::uint64_t> idOf(const Position& position) const;

  Threads threads;
  /// Is told, from any thread, the part of the selection's limit that has been found. With no
  /// limit, it is told the part of the sectors that is done.
  std::function<void(double)> onProgress;
  /// Is told when something in a row is undecided, or a row is left out for that. Without it, the
  /// reason is thrown.
  std::function<void(Doubt)> onDoubt;

 private:
  class Listing;
  friend class RowSieve;

  /// Those of a sector with one side to move: its arrangements, and then its positions with a ban.
  struct Ids {
    std::uint64_t first;
    std::uint64_t firstBarred;
    BarredRanking barred;
  };

  bool isVaried() const { return filter_.puzzle && selection_.order != TableSelection::Order::ids; }
  /// How many rows to find. A varied sample is chosen from more than it has.
  std::uint64_t rowsSought() const;
  void report(Doubt doubt) const;
  Position keyOf(const Position& position) const;
  std::pair<Sector, Colour> turnOf(Sector sector, Colour toMove) const {
    return {sector, filter_.reach ? toMove : Colour::white};
  }

  Oracle oracle_;
  TableFilter filter_;
  TableSelection selection_;
  std::vector<Position> reachable_;
  std::unordered_map<Position, std::uint64_t, PositionHash> reachableIds_;
  std::map<std::pair<Sector, Colour>, Ids> ids_;
  Board rowBoard_;  ///< with the symmetries whose images of a row are rows too
};

/// A position with the longest win that the statistics have counted, if there is a win.
std::optional<Position> longestWinIn(const TableValues& tables, const Statistics& statistics);

}  // namespace morris
