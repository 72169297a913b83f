#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "analysis/assessment.h"
#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "measures.h"

namespace morris::bench {
namespace {

/// Games like a fair player's: nine moves in ten are among the best. Each has at most 60 plies.
std::vector<Game> sampleGames(const Oracle& oracle, int count) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::vector<Game> games(count, Game(oracle.rules()));
  for (Game& game : games) {
    while (!game.ending() && game.moves().size() < 60) {
      const MoveList legal = game.legalMoves();
      const std::vector<Move> choices = random() % 10 == 0 ? std::vector(legal.begin(), legal.end())
                                                           : oracle.best(game.position()).moves;
      game.play(choices[random() % choices.size()]);
    }
  }
  return games;
}

std::vector<std::string> timesRow(const std::string& name, std::vector<double> times) {
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  const auto text = [](double seconds) { return fmt::format("{:.3f} ms", seconds * 1e3); };
  return {name, grouped(times.size()), text(mean), text(times[times.size() / 2]),
          text(times.back())};
}

}  // namespace

void timeProbes(const Database& sampler) {
  const Rules& rules = sampler.rules();
  const auto reopened = [&] { return Oracle(Database(rules, sampler.folder())); };
  const Oracle forProbes = reopened();
  const Oracle forRows = reopened();
  std::vector<double> probes;
  std::vector<double> rows;
  std::vector<double> advice;
  std::pair<double, std::string> slowest;
  const Oracle player(sampler);
  for (Game game : sampleGames(player, 30)) {
    for (; !game.moves().empty(); game.undo()) {
      probes.push_back(secondsOf([&] { forProbes.value(game.position()); }));
      rows.push_back(secondsOf([&] { forRows.best(game.position()); }));
      advice.push_back(secondsOf([&] { advise(reopened(), {.game = game}, 20); }));
      slowest = std::max(slowest, {advice.back(), moveNames(rules.board, game.moves())});
    }
  }
  fmt::print("\n{}", alignColumns({{"", "positions", "mean", "median", "worst"},
                                   timesRow("one value", probes),
                                   timesRow("a row of a batch", rows),
                                   timesRow("`best`, opening the database", advice)},
                                  "lr"));
  fmt::print("The slowest `best` was after: {}\n", slowest.second);
}

}  // namespace morris::bench
