#include "finding/puzzles.h"

#include <fmt/format.h>

#include <algorithm>

#include "finding/position_table.h"
#include "finding/shuffle.h"
#include "players/plausible_games.h"

namespace morris {
namespace {

constexpr std::uint64_t mostGames = 300;
constexpr int mostPuzzlePlies = 15;
constexpr int leastEndgamePlies = 7;
constexpr int mostEndgamePlies = 61;
/// An endgame is offered if at least one arrangement in so many is such a win.
constexpr std::uint64_t rarest = 5000;

ValueRange endgameWins(const Rules& rules) {
  const int most = std::min(mostEndgamePlies, rules.moveLimit.value_or(mostEndgamePlies));
  return {Value::win(most), Value::win(leastEndgamePlies)};
}

std::optional<Position> findEndgame(const Oracle& oracle, Sector sector, std::uint32_t seed) {
  const ValueRange wins = endgameWins(oracle.rules());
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
  std::vector<Drill> drills = {{"win", "Find the only winning move", Outcome::win},
                               {"draw", "Find the only move that draws", Outcome::draw}};
  if (!rules.captures()) return drills;
  const Database& database = oracle.tables().database();
  for (const Sector sector : database.sectors()) {
    if (sector.isPlacing() || sector.mover < sector.waiting) continue;
    std::uint64_t wins = 0;
    for (const Tally tally = database.counts(sector);
         const auto& [value, positions] : tally.byValue()) {
      if (endgameWins(rules).holds(value)) wins += positions;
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

Fact isPuzzle(const Rules& rules, const Inquiry& inquiry) {
  if (inquiry.question().turn.moves(rules).size() <= 2) return {};
  const Worth value = inquiry.value();
  const bool isShortWin = value.isWin() && value.plies() > 1 && value.plies() <= mostPuzzlePlies;
  return isShortWin || value.isDraw() ? inquiry.onlyMove() : Fact{.doubt = value.doubt()};
}

bool isPuzzle(const Oracle& oracle, const Drill& drill, const Position& position) {
  const Inquiry inquiry = oracle.ask(position);
  return inquiry.value().least() == drill.goal && isPuzzle(oracle.rules(), inquiry).holds;
}

std::optional<Position> findPuzzle(const Oracle& oracle, const Drill& drill, std::uint32_t seed) {
  if (drill.sector) return findEndgame(oracle, *drill.sector, seed);
  for (std::uint64_t game = 0; game < mostGames; ++game) {
    const std::vector<Position> positions = plausibleGame(oracle, seed, game);
    const Shuffle shuffle(positions.size(), seed);
    for (std::size_t turn = 0; turn < positions.size(); ++turn) {
      const Position& position = positions[shuffle[turn]];
      if (isPuzzle(oracle, drill, position)) return position;
    }
  }
  return std::nullopt;
}

}  // namespace morris
