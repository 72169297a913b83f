#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "measures.h"
#include "players/plausible_games.h"
#include "solve/on_demand.h"
#include "values/assessment.h"

namespace morris::bench {
namespace {

/// The best moves, or any if the value is undecided.
std::vector<Move> firstMoves(const Oracle& oracle, const Game& game) {
  const std::vector<Move> best = oracle.ask(game).best().moves;
  return best.empty() ? firstChoices(oracle, game) : best;
}

/// A move of a player who dithers. Two times in three he takes his last one back, and else he makes
/// any that keeps the outcome in the table. He ends the game only if he must.
Move ditheringMove(const Oracle& oracle, const Game& game, std::mt19937& random) {
  const Inquiry inquiry = oracle.ask(game);
  std::vector<Move> keeping;
  for (const Move move : game.legalMoves()) {
    const Position next = play(game.rules(), game.position(), move);
    const bool draws = std::ranges::count(inquiry.question().drawnOnReturn, next) > 0;
    if (!move.isReversible() || draws) continue;
    const std::vector<Move>& made = game.moves();
    const bool isBack = made.size() > 1 && made.end()[-2] == Move::step(move.to, move.from);
    if (isBack && random() % 3 != 0) return move;
    if (oracle.tables().value(game.position(), move).outcome == inquiry.tableValue().outcome)
      keeping.push_back(move);
  }
  return keeping.empty() ? game.legalMoves()[0] : keeping[random() % keeping.size()];
}

/// Each starts from a won or lost position of a plausible game, and ends after up to 40 plies with
/// some position near a repetition.
std::vector<Game> shufflingGames(const Oracle& oracle, int count) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::vector<Game> games;
  for (int number = 0; number < count; ++number) {
    std::vector<Position> starts = plausibleGame(oracle, 1, number);
    std::erase_if(starts, [&](const Position& each) {
      return each.isPlacing() || oracle.ask(each).tableValue().isDraw();
    });
    if (starts.empty()) continue;
    Game game(oracle.rules(), starts[random() % starts.size()]);
    while (!game.ending() && game.moves().size() < 40) {
      if (!Question(game).drawnOnReturn.empty() && random() % 8 == 0) games.push_back(game);
      game.play(ditheringMove(oracle, game, random));
    }
  }
  return games;
}

std::vector<std::string> timesRow(const std::string& name, std::vector<double> times) {
  if (times.empty()) return {name, "0"};
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  const auto text = [](double seconds) { return fmt::format("{:.3f} ms", seconds * 1e3); };
  return {name,
          grouped(times.size()),
          text(mean),
          text(times[times.size() / 2]),
          text(times[times.size() * 99 / 100]),
          text(times.back())};
}

}  // namespace

std::string timesTable(const std::vector<std::pair<std::string, std::vector<double>>>& tasks) {
  TextRows rows = {{"", "positions", "mean", "median", "99 in 100", "worst"}};
  for (const auto& [name, times] : tasks) rows.push_back(timesRow(name, times));
  return alignColumns(rows, "lr");
}

Oracle oracleIn(const Rules& rules, const DatabaseHome& home) {
  return {rules, {.open = [home](const TableSet& its) {
            return openOrSolve(its, home, "`morris solve`");
          }}};
}

std::vector<Game> sampleGames(const Oracle& oracle) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::vector<Game> games(30, Game(oracle.rules()));
  for (Game& game : games) {
    while (!game.ending() && game.moves().size() < 60) {
      const std::vector<Move> legal = game.legalMoves();
      const std::vector<Move> choices =
          random() % 10 == 0 ? std::vector(legal.begin(), legal.end()) : firstMoves(oracle, game);
      game.play(choices[random() % choices.size()]);
    }
  }
  return games;
}

void timeProbes(const Rules& rules, const DatabaseHome& home) {
  const auto reopened = [&] { return oracleIn(rules, home); };
  const Oracle player = reopened();
  const Oracle forProbes = reopened();
  const Oracle forRows = reopened();
  std::vector<double> probes;
  std::vector<double> rows;
  std::vector<double> advice;
  std::pair<double, std::string> slowest;
  for (Game game : sampleGames(player)) {
    for (; !game.moves().empty(); game.undo()) {
      probes.push_back(secondsOf([&] { forProbes.ask(game).value(); }));
      rows.push_back(secondsOf([&] { forRows.ask(game).best(); }));
      advice.push_back(secondsOf([&] { advise(reopened(), {.game = game}, 20); }));
      slowest = std::max(slowest, {advice.back(), moveNames(rules.board, game.moves())});
    }
  }
  std::vector<double> shuffled;
  std::size_t undecided = 0;
  for (const Game& game : shufflingGames(player, 600)) {
    shuffled.push_back(secondsOf(
        [&] { undecided += advise(reopened(), {.game = game}, 20).assessment.isExact() ? 0 : 1; }));
  }
  fmt::print("\n{}", timesTable({{"one value", probes},
                                 {"a row of a batch", rows},
                                 {"`best`, opening the database", advice},
                                 {"the same near a repetition", shuffled}}));
  fmt::print("The slowest `best` was after: {}\n", slowest.second);
  fmt::print("Near a repetition, {} had a move that was undecided.\n",
             counted(undecided, "answer", "answers"));
}

}  // namespace morris::bench
