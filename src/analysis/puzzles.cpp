#include "analysis/puzzles.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/plausible_games.h"
#include "analysis/position_table.h"
#include "analysis/shuffle.h"

namespace morris {
namespace {

constexpr std::uint64_t mostGames = 300;
constexpr int mostPuzzlePlies = 15;
constexpr int leastEndgamePlies = 7;
constexpr int mostEndgamePlies = 61;
/// An endgame is offered if at least one arrangement in so many is such a win.
constexpr std::uint64_t rarest = 5000;

ValueRange winsOf(const Rules& rules, int least, int most) {
  return {Value::win(std::min(most, rules.moveLimit.value_or(most))), Value::win(least)};
}

std::optional<Position> findEndgame(const Oracle& oracle, Sector sector, std::uint32_t seed) {
  const ValueRange wins = winsOf(oracle.rules(), leastEndgamePlies, mostEndgamePlies);
  const TableFilter filter = {.sectors = {sector},
                              .outcome = Outcome::win,
                              .leastPlies = wins.best.plies,
                              .mostPlies = wins.worst.plies};
  return PositionTable(
             oracle, filter,
             {.order = TableSelection::Order::random, .limit = 1, .seed = seed, .withBest = false})
      .first();
}

}  // namespace

std::vector<Drill> drillsOf(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const Database& database = oracle.tables().database();
  std::vector<Drill> drills = {{"win", "Find the only winning move", Outcome::win},
                               {"draw", "Find the only move that draws", Outcome::draw}};
  for (const Sector sector : database.sectors()) {
    if (!rules.captures() || sector.isPlacing() || sector.mover < sector.waiting) continue;
    std::uint64_t wins = 0;
    for (const auto& [value, positions] : database.counts(sector)) {
      if (winsOf(rules, leastEndgamePlies, mostEndgamePlies).holds(value)) wins += positions;
    }
    if (wins * rarest < arrangements(rules.board, sector)) continue;
    drills.push_back(
        {.id = fmt::format("{},{}", sector.mover, sector.waiting),
         .title = fmt::format("Win with {} men against {}", sector.mover, sector.waiting),
         .sector = sector});
  }
  std::ranges::sort(drills.begin() + 2, drills.end(), {}, [](const Drill& drill) {
    return drill.sector.value_or(Sector()).after(Action::step);
  });
  return drills;
}

std::optional<Position> findPuzzle(const Oracle& oracle, const Drill& drill, std::uint32_t seed) {
  if (drill.sector) return findEndgame(oracle, *drill.sector, seed);
  const ValueRange wanted = drill.goal == Outcome::win ? winsOf(oracle.rules(), 3, mostPuzzlePlies)
                                                       : ValueRange{Value::draw(), Value::draw()};
  for (std::uint64_t game = 0; game < mostGames; ++game) {
    const std::vector<Position> positions = plausibleGame(oracle, seed, game);
    const Shuffle shuffle(positions.size(), seed);
    for (std::size_t turn = 0; turn < positions.size(); ++turn) {
      const Position& position = positions[shuffle[turn]];
      if (legalMoves(oracle.rules(), position).size() > 2 &&
          oracle.tables().database().isWithin(position, wanted) &&
          oracle.ask(position).onlyMove().holds) {
        return position;
      }
    }
  }
  return std::nullopt;
}

}  // namespace morris
