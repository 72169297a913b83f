#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "finding/position_table.h"

namespace morris {

/// A kind of position to practise on: puzzles, or an endgame to be played out.
struct Drill {
  std::string id;
  std::string title;
  TableFilter filter;
};

/// The puzzles by grade, and the endgames in which wins worth playing out are not rare. Some of the
/// former may have no position.
std::vector<Drill> drillsOf(const Oracle& oracle);

/// Those of them that have positions.
std::vector<Drill> drillsWithRows(const Oracle& oracle);

/// Up to so many positions. Any seed finds one if the seed 0 does.
std::vector<TableRow> rowsOf(const Oracle& oracle, const Drill& drill, std::uint64_t count,
                             std::uint32_t seed = 0);

}  // namespace morris
