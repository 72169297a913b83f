#include "solve/sector/layout/split_board.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace morris {
namespace {

constexpr std::size_t maxUsed = 64;
/// Eight lane points give rows of a few hundred bytes; more only make the programs larger.
constexpr int idealLanePoints = 8;

using Symmetries = std::vector<const Permutation*>;

std::vector<PointSet> orbitsOf(const Board& board, const Symmetries& used) {
  std::set<PointSet> orbits;
  for (const Point point : PointsOf(board.points())) {
    PointSet orbit = 0;
    for (const Permutation* symmetry : used) orbit |= only(symmetry->ofPoint(point));
    orbits.insert(orbit);
  }
  return {orbits.begin(), orbits.end()};
}

Symmetries keeping(Symmetries used, PointSet set) {
  std::erase_if(used, [set](const Permutation* symmetry) { return symmetry->ofSet(set) != set; });
  return used;
}

/// Greater is better: long rows, then few joins between the parts, since those moves cost most.
auto meritOf(const Board& board, PointSet lanes) {
  int crossings = 0;
  for (const Point point : PointsOf(lanes)) crossings += sizeOf(board.neighbours(point) & ~lanes);
  return std::tuple(std::min(sizeOf(lanes), idealLanePoints), -crossings, -sizeOf(lanes), ~lanes);
}

/// The best union of orbits, by a beam search, since a board with no symmetry has millions.
PointSet chooseLanes(const Board& board, const Symmetries& used) {
  constexpr std::size_t beamWidth = 200;
  const int most = std::min(maxLanePoints, (board.size() + 1) / 2);
  const auto merit = [&](PointSet lanes) { return meritOf(board, lanes); };
  std::vector<std::set<PointSet>> byCount(most + 1);
  byCount[0] = {0};
  const std::vector<PointSet> orbits = orbitsOf(board, used);
  PointSet best = 0;
  for (const std::set<PointSet>& unions : byCount) {
    std::vector<PointSet> beam(unions.begin(), unions.end());
    std::ranges::sort(beam, std::greater(), merit);
    beam.resize(std::min(beam.size(), beamWidth));
    for (const PointSet lanes : beam) {
      if (merit(lanes) > merit(best)) best = lanes;
      for (const PointSet orbit : orbits) {
        if (sizeOf(lanes | orbit) <= most) byCount[sizeOf(lanes | orbit)].insert(lanes | orbit);
      }
    }
  }
  return best;
}

/// The largest part of them that keeps some point's orbit under one symmetry.
Symmetries largestSubset(const Board& board, const Symmetries& used) {
  Symmetries largest;
  for (const Permutation* symmetry : used) {
    for (const Point point : PointsOf(board.points())) {
      PointSet cycle = only(point);
      while (symmetry->ofSet(cycle) != cycle) cycle |= symmetry->ofSet(cycle);
      Symmetries part = keeping(used, cycle);
      if (part.size() < used.size() && part.size() > largest.size()) largest = std::move(part);
    }
    if (used.size() > maxUsed) break;  // single points will do to get down to the limit
  }
  return largest;
}

}  // namespace

SplitBoard::SplitBoard(const Board& board) {
  Symmetries used;
  for (const Permutation& symmetry : board.symmetries()) used.push_back(&symmetry);
  // Symmetry is given up only where the rows would be too short to be worth a vector.
  const int fewestLanes = std::min(6, board.size() / 3);
  while (used.size() > maxUsed || sizeOf(chooseLanes(board, used)) < fewestLanes) {
    used = largestSubset(board, used);
  }
  const PointSet lanes = chooseLanes(board, used);
  laneCount = sizeOf(lanes);
  rowCount = board.size() - laneCount;
  lanePoints = firstPoints(laneCount);
  rowPoints = board.points() & ~lanePoints;

  std::vector<Point> pointOfBit;
  for (const Point point : PointsOf(lanes)) pointOfBit.push_back(point);
  for (const Point point : PointsOf(board.points() & ~lanes)) pointOfBit.push_back(point);
  toPoints = Permutation(pointOfBit);
  const Permutation toBits = toPoints.inverse();
  for (const PointSet line : board.lineSets()) lines.add(toBits.ofSet(line));
  for (const Point point : pointOfBit) neighbours.push_back(toBits.ofSet(board.neighbours(point)));
  for (const Permutation* symmetry : used) {
    std::vector<Point> numbering(board.size());
    std::vector<Point> onBits(board.size());
    for (const Point point : PointsOf(board.points())) {
      numbering[point] = onBits[toBits.ofPoint(point)] = toBits.ofPoint(symmetry->ofPoint(point));
    }
    numberings.emplace_back(numbering);
    symmetries.emplace_back(onBits);
  }
}

SymmetrySet SplitBoard::toLeastImage(PointSet men, SymmetrySet among) const {
  PointSet least = ~PointSet{0};
  SymmetrySet found = 0;
  for (SymmetrySet left = among; left != 0; left &= left - 1) {
    const PointSet image = symmetries[std::countr_zero(left)].ofSet(men);
    if (image < least) found = 0;
    least = std::min(least, image);
    if (image == least) found |= left & -left;
  }
  return found;
}

// Burnside's lemma: the mean number of sets that a symmetry keeps, which are unions of its cycles.
std::uint64_t SplitBoard::classes(PointSet part, int count) const {
  std::uint64_t kept = 0;
  for (const Permutation& symmetry : symmetries) {
    std::array<std::uint64_t, maxPoints + 1> unions = {1};
    for (PointSet left = part; left != 0;) {
      int length = 0;
      for (Point point = lowestOf(left); contains(left, point); point = symmetry.ofPoint(point)) {
        left ^= only(point);
        ++length;
      }
      for (int total = count; total >= length; --total) unions[total] += unions[total - length];
    }
    kept += unions[count];
  }
  return kept / symmetries.size();
}

}  // namespace morris
