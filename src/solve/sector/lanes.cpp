#include "solve/sector/lanes.h"

#include <algorithm>
#include <set>

#include "game/subsets.h"

namespace morris {
namespace {

/// Images of one arrangement stand together, so that a symmetry only shuffles neighbouring bytes.
/// The largest such runs come first, which keeps them aligned.
std::vector<Lane> orderedLanes(const SplitBoard& board, int first, int second) {
  using Orbit = std::vector<std::pair<PointSet, PointSet>>;
  std::vector<Orbit> orbits;
  forEachSubset(board.lanePoints, first, [&](PointSet one) {
    forEachSubset(board.lanePoints & ~one, second, [&](PointSet other) {
      Orbit orbit;
      for (const Permutation& symmetry : board.symmetries) {
        const std::pair image(symmetry.ofSet(one), symmetry.ofSet(other));
        if (image < std::pair(one, other)) return;
        if (std::ranges::find(orbit, image) == orbit.end()) orbit.push_back(image);
      }
      orbits.push_back(orbit);
    });
  });
  std::ranges::sort(orbits, {}, [](const Orbit& orbit) { return std::pair(-std::ssize(orbit), orbit.front()); });
  std::vector<Lane> lanes;
  for (const Orbit& orbit : orbits) {
    for (const auto& [one, other] : orbit) lanes.push_back({.first = one, .second = other});
  }
  return lanes;
}

}  // namespace

Lanes::Lanes(const SplitBoard& board) : ternary_(board.lanePoints + 1) {
  for (PointSet set = 1; set <= board.lanePoints; ++set) {
    ternary_[set] = 3 * ternary_[set >> 1] + static_cast<int>(set & 1);
  }
  indexes_.resize(code(0, board.lanePoints) + 1);
  for (int first = 0; first <= board.laneCount; ++first) {
    for (int second = 0; first + second <= board.laneCount; ++second) {
      std::vector<Lane>& lanes = lists_[first][second];
      if (second >= first) {
        lanes = orderedLanes(board, first, second);
      } else {
        // The mirror of an earlier list, so that a change of sides leaves the bytes in place.
        for (const Lane lane : lists_[second][first]) {
          lanes.push_back({.first = lane.second, .second = lane.first});
        }
      }
      for (std::size_t index = 0; index < lanes.size(); ++index) {
        indexes_[code(lanes[index].first, lanes[index].second)] = static_cast<std::uint16_t>(index);
      }
    }
  }
}

}  // namespace morris
