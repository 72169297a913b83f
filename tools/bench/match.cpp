#include "match.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "measures.h"
#include "players/levels.h"
#include "values/traps.h"

namespace morris::bench {
namespace {

Move anyOf(std::span<const Move> moves, const Game& game, std::uint32_t seed) {
  std::seed_seq turn{seed, static_cast<std::uint32_t>(game.moves().size())};
  return moves[std::mt19937(turn)() % moves.size()];
}

/// The ranking of the games in which a line wins.
std::vector<Move> withMostLosingReplies(const Oracle& oracle, const Game& game) {
  Assessment assessment = assess(oracle, game);
  findTraps(oracle, game, assessment.moves, TrapDetail::toShow);
  const auto merit = [](const ValuedMove& ranked) {
    return std::pair(ranked.value, ranked.trap.byCount());
  };
  const auto most = merit(std::ranges::max(assessment.moves, {}, merit));
  std::erase_if(assessment.moves, [&](const ValuedMove& ranked) { return merit(ranked) != most; });
  return assessment.best();
}

}  // namespace

Player ownPlayer(const Oracle& oracle, const std::string& name) {
  return [&oracle, name](const Game& game, std::uint32_t seed) {
    if (const auto level = levelNamed(name)) return chooseMove(oracle, game, *level, seed);
    return anyOf(
        name == "count" ? withMostLosingReplies(oracle, game) : assess(oracle, game).best(), game,
        seed);
  };
}

void playMatch(const Rules& rules, const Player& own, const Player& opponent, int games,
               std::uint32_t seed) {
  std::map<Outcome, int> results;
  std::vector<double> times;
  for (int number = 0; number < games; ++number, ++seed) {
    const Colour side = bothColours.at(number % 2);
    Game game(rules);
    while (!game.ending()) {
      std::optional<Move> move;
      if (game.position().toMove == side) {
        times.push_back(1e3 * secondsOf([&] { move = own(game, seed); }));
      } else {
        move =
            game.moves().size() < 2 ? anyOf(game.legalMoves(), game, seed) : opponent(game, seed);
      }
      if (!move) break;
      game.play(*move);
    }
    const Outcome last = finalValue(rules, game.ending().value_or(Ending::moveLimit)).outcome;
    ++results[game.position().toMove == side ? last : opposite(last)];
  }
  std::ranges::sort(times);
  fmt::print("won {}, drew {}, lost {}; a move took {:.1f} ms on average, and at most {:.0f} ms\n",
             results[Outcome::win], results[Outcome::draw], results[Outcome::loss],
             std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
             times.back());
}

}  // namespace morris::bench
