#include "surveys/endgame_bounds.h"

#include <algorithm>
#include <span>

#include "base/threads.h"
#include "game/sector.h"

namespace morris {
namespace {

/// Whether so many of the men, had they come last, would have closed all their mills.
bool canCloseMills(const Board& board, PointSet men, int captures) {
  const auto mill = std::ranges::find_if(board.lineSets(),
                                         [men](PointSet line) { return containsAll(men, line); });
  if (mill == board.lineSets().end()) return true;
  bool canClose = false;
  for (const Point last : PointsOf(captures > 0 ? *mill : 0))
    canClose = canClose || canCloseMills(board, men ^ only(last), captures - 1);
  return canClose;
}

std::vector<PointSet> cyclesOf(const Board& board, const Permutation& symmetry) {
  std::vector<PointSet> cycles;
  for (PointSet left = board.points(); left != 0; left ^= cycles.back()) {
    PointSet& cycle = cycles.emplace_back(only(lowestOf(left)));
    while (symmetry.ofSet(cycle) != cycle) cycle |= symmetry.ofSet(cycle);
  }
  return cycles;
}

/// Visits each choice among the first cycles that holds just so many more men: a bit for each
/// cycle, and the men.
template <class Visit>
void forEachUnion(std::span<const PointSet> cycles, int wanted, Visit& visit,
                  std::uint32_t choice = 0, PointSet men = 0) {
  if (wanted == 0) return visit(choice, men);
  for (std::size_t last = 0; last < cycles.size(); ++last) {
    if (sizeOf(cycles[last]) <= wanted)
      forEachUnion(cycles.first(last), wanted - sizeOf(cycles[last]), visit,
                   choice | only(static_cast<int>(last)), men | cycles[last]);
  }
}

/// The sector's arrangements that the symmetry keeps, if each side has made so many captures.
std::uint64_t keptBy(const Board& board, const Permutation& symmetry, Sector sector,
                     std::pair<int, int> captures) {
  const std::vector<PointSet> cycles = cyclesOf(board, symmetry);
  // For each choice of cycles, the sets of waiting men that lie within it.
  std::vector<std::uint32_t> within(std::size_t{1} << cycles.size());
  auto mark = [&](std::uint32_t choice, PointSet men) {
    within[choice] = canCloseMills(board, men, captures.second) ? 1 : 0;
  };
  forEachUnion(cycles, sector.waiting, mark);
  for (std::size_t bit = 1; bit < within.size(); bit *= 2) {
    for (std::size_t choice = bit; choice < within.size(); choice = (choice + 1) | bit)
      within[choice] += within[choice ^ bit];
  }
  std::uint64_t kept = 0;
  auto count = [&](std::uint32_t choice, PointSet men) {
    if (canCloseMills(board, men, captures.first)) kept += within[(within.size() - 1) ^ choice];
  };
  forEachUnion(cycles, sector.mover, count);
  return kept;
}

// Burnside's lemma: the classes are the mean number of arrangements that a symmetry keeps.
std::uint64_t classesOf(const Board& board, const std::vector<Permutation>& symmetries,
                        Sector sector, std::pair<int, int> captures) {
  std::uint64_t kept = 0;
  for (const Permutation& symmetry : symmetries) kept += keptBy(board, symmetry, sector, captures);
  return kept / symmetries.size();
}

}  // namespace

EndgameBounds::EndgameBounds(const Rules& rules) {
  const Board& board = rules.board;
  const auto ofLines =
      findSymmetries(board.lineSets().all(), std::vector<PointSet>(board.size())).members;
  std::vector<Sector> sectors = sectorsOf(rules);
  std::erase_if(sectors, [](Sector sector) { return sector.isPlacing(); });
  std::vector<std::array<std::uint64_t, 3>> counts(sectors.size());
  Threads().forEach(sectors.size(), [&](std::size_t item, int /*thread*/) {
    const Sector sector = sectors[item];
    const std::pair captures(rules.mostMen() - sector.waiting, rules.mostMen() - sector.mover);
    const std::uint64_t possible = classesOf(board, board.symmetries(), sector, captures);
    const bool bothFly = rules.movesAnywhere(sector.mover) && rules.movesAnywhere(sector.waiting);
    counts[item] = {classesOf(board, board.symmetries(), sector, {maxMen, maxMen}), possible,
                    bothFly ? classesOf(board, ofLines, sector, captures) : possible};
  });
  for (const auto& [own, possible, folded] : counts) {
    all += own;
    withPossibleMills += possible;
    withFlyingFolded += folded;
  }
}

}  // namespace morris
