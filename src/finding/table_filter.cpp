#include "finding/table_filter.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "finding/barred_ranking.h"
#include "surveys/statistics.h"

namespace morris {

bool TableFilter::admits(Sector sector) const {
  return sectors.empty() || std::ranges::count(sectors, sector) > 0;
}

std::vector<ValueRange> TableFilter::ranges() const {
  const int least = leastPlies.value_or(0);
  const int most = mostPlies.value_or(allLosses.best.plies);
  std::vector<ValueRange> all = {{Value::loss(least), Value::loss(most)},
                                 {Value::win(most), Value::win(std::max(least, 1))}};
  if (!limitsPlies()) all.push_back({Value::draw(), Value::draw()});
  std::erase_if(all, [&](const ValueRange& range) {
    const Outcome own = range.best.outcome;
    return range.worst > range.best || outcome.value_or(own) != own ||
           (zugzwang && own != Outcome::loss);
  });
  return all;
}

bool TableFilter::admits(Value value) const {
  return std::ranges::any_of(ranges(), [&](ValueRange range) { return range.holds(value); });
}

// The move limit may make a draw of any value that is longer than it. It may also leave such a win
// only a slower move, whose length is then the position's.
std::vector<TableRange> TableFilter::tableRanges(const Rules& rules) const {
  const int beyond = rules.lastLimit().value_or(allLosses.best.plies) + 1;
  return mapped(ranges(), [&](ValueRange range) -> TableRange {
    if (range.best.isDraw()) return {{Value::loss(beyond), Value::win(beyond)}};
    if (range.best.isLoss() || range.best.plies <= beyond || !needsLimitTables(rules))
      return {range};
    return {.own = {range.worst, Value::win(beyond)}, .next = range.forNextMover()};
  });
}

Sector parseSector(const Rules& rules, std::string_view name, std::string_view hint) {
  if (const auto sector = sectorNamed(rules, name)) return *sector;
  throw InputError(fmt::format(
      "{} has no sector {}; a sector is the men on the board and then in hand, the side to move "
      "first, such as {}{}",
      printable(rules.label()), quote(name), sectorsOf(rules).front().name(), hint));
}

TableSize::TableSize(const Rules& rules, const TableFilter& filter) {
  constexpr std::uint64_t mostSearched = 200'000'000;
  if (coverageOf(rules) == Coverage::reachable) return;
  double allMoves = 0;
  for (const auto& [sector, sides] : turnsOf(rules)) {
    if (!filter.admits(sector)) continue;
    std::uint64_t own = arrangements(rules.board, sector);
    if (filter.reach) own = (own + BarredRanking(rules, sector).size()) * sides.size();
    positions += own;
    // A man takes three characters, and the other cells about thirty.
    bytes += own * (3 * (sector.mover + sector.waiting) + 30);
    allMoves += static_cast<double>(own) * meanMoves(rules, sector);
  }
  const std::uint64_t images = filter.fold ? rules.board.symmetries().size() : 1;
  rows = positions / images;
  moves = static_cast<std::uint64_t>(allMoves) / images;
  isTooLarge =
      filter.sectors.empty() &&
      (positions > mostSearched || (rows > mostRows && !filter.limitsValues() && !filter.reach));
}

}  // namespace morris
