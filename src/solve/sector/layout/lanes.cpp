#include "solve/sector/layout/lanes.h"

#include <algorithm>
#include <tuple>

#include "game/subsets.h"

namespace morris {
namespace {

/// Most moves cross between the two parts of the board, and change only the men on the lane points
/// where they meet. With those sorted first, such a move copies long runs of bytes.
std::vector<Lane> orderedLanes(const SplitBoard& board, int first, int second) {
  PointSet border = 0;
  for (const Point point : PointsOf(board.rowPoints)) border |= board.neighbours[point];
  std::vector<Lane> lanes;
  forEachSubset(board.lanePoints, first, [&](PointSet one) {
    forEachSubset(board.lanePoints & ~one, second,
                  [&](PointSet other) { lanes.push_back({.first = one, .second = other}); });
  });
  std::ranges::sort(lanes, {}, [border](Lane lane) {
    return std::tuple(lane.first & border, lane.second & border, lane.first, lane.second);
  });
  return lanes;
}

}  // namespace

Lanes::Lanes(const SplitBoard& board, VectorShape vector)
    : vector_(vector), ternary_(board.lanePoints + 1) {
  for (PointSet set = 1; set <= board.lanePoints; ++set) {
    ternary_[set] = 3 * ternary_[set >> 1] + static_cast<int>(set & 1);
  }
  indexes_.resize(code(0, board.lanePoints) + 1);
  for (int first = 0; first <= board.laneCount; ++first) {
    for (int second = 0; first + second <= board.laneCount; ++second) {
      const std::vector<Lane>& lanes = lists_[first][second] = orderedLanes(board, first, second);
      for (std::size_t index = 0; index < lanes.size(); ++index) {
        indexes_[code(lanes[index].first, lanes[index].second)] = static_cast<std::uint16_t>(index);
      }
    }
  }
}

}  // namespace morris
