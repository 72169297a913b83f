#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solve/reach.h"
#include "surveys/graph_shape.h"
#include "values/oracle.h"

namespace morris {

/// The wins and losses that the move limit makes draws, with the clock at 0.
struct Spoilt {
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::vector<Sector> sectorsWithWins;
};

/// Counts of the game with no draw rule.
struct Statistics {
  Rules rules;
  Coverage coverage = Coverage::arrangements;
  Worth start;  ///< from summarise(), under the rules as they are written
  /// Those that hold a position, in the order of sectorsOf(). None if nothing was counted.
  std::vector<std::pair<Sector, Tally>> sectors;
  std::vector<ValuedMove> openings;  ///< only from summarise()
  std::optional<GraphShape> shape;
  std::optional<Position> longestWin;  ///< an example, if one was looked for
  std::optional<Farthest> farthest;    ///< not of arrangements
  /// None if the game has no move limit, if it takes tables that are missing, or if it would take a
  /// list of the reachable positions that the game is too large for.
  std::optional<Spoilt> spoilt;

  Tally all() const;
  Tally phase(bool placing) const;
  bool isUnspoilt() const { return spoilt && spoilt->wins + spoilt->losses == 0; }
};

/// Whether statisticsOf() would end within minutes. Where a line wins, it looks at each position.
bool canCount(const Rules& rules);

/// Only a listable game has a shape, or can be covered otherwise than by coverageOf().
Statistics statisticsOf(const TableValues& tables, std::optional<Coverage> wanted = std::nullopt,
                        bool withShape = false);
/// The reachable positions or the classes of any game.
Statistics statisticsOf(const TableValues& tables, Coverage coverage, const ReachCounts& counts);
/// Fills in `spoilt`.
void countSpoilt(const Oracle& oracle, Statistics& statistics);

/// A solved game at a glance, with no counts where those would take far longer than solving. If the
/// game can be listed, it runs the graph solver too, and throws WrongValue if that differs.
Statistics summarise(const Oracle& oracle);
/// Of a solve from nothing, followed by summarise().
SolveCost costWithSummary(const TableSet& tables, const SolveOptions& options = {});
/// Throws InputError if that cannot keep to the memory that the named setting allows.
void requireEnoughMemory(const TableSet& tables, std::uint64_t memory, std::string_view setting);

}  // namespace morris
