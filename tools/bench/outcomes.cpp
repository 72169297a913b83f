#include <fmt/format.h>

#include <random>

#include "game/names.h"
#include "game/tactics.h"
#include "measures.h"
#include "outcomes/picker.h"
#include "players/plausible_games.h"
#include "system/files.h"

namespace morris::bench {
namespace {

/// The loser's move. He takes any draw, and else makes the present stretch as long as he can, and
/// then the game.
Move stubbornMove(const Oracle& oracle, const Game& game) {
  const Inquiry inquiry = oracle.ask(game);
  const auto merit = [&](const ValuedMove& valued) {
    const bool isLoss = valued.value.isLoss();
    const int stretch = isLoss ? inquiry.stretchOf(valued.move).value_or(0) : 0;
    return std::tuple(!isLoss, stretch, valued.value);
  };
  return std::ranges::max(inquiry.moves(), {}, merit).move;
}

/// One of the game's positions that is won for the side to move, if it has any.
std::optional<Position> wonPosition(const Oracle& oracle, std::uint32_t seed, int number) {
  std::vector<Position> won = plausibleGame(oracle, seed, number);
  std::erase_if(won, [&](const Position& each) { return !oracle.ask(each).value().isWin(); });
  if (won.empty()) return std::nullopt;
  return won[std::mt19937(number)() % won.size()];
}

}  // namespace

void timeOutcomes(const Oracle& oracle, const std::string& path, int games, std::uint32_t seed) {
  std::vector<double> times;
  for (int number = 0; number < games; ++number) {
    for (const Position& position : plausibleGame(oracle, seed, number)) {
      times.push_back(secondsOf([&] {
        const OutcomeFile file(openUserFile(path), path);
        RatingSearch search(file);
        forecastsOfMoves(search, {file.rules(), position});
      }));
    }
  }
  fmt::print("{}", timesTable({{"all moves, opening the file", times}}));
}

void convertWins(const Oracle& oracle, const std::string& path, int games, std::uint32_t seed) {
  const OutcomeFile file(openUserFile(path), path);
  std::vector<double> times;
  int won = 0;
  int played = 0;
  for (int number = 0; number < games; ++number) {
    const auto start = wonPosition(oracle, seed, number);
    if (!start) continue;
    ++played;
    RatingSearch search(file);
    Picker picker(search);
    Game game(oracle.rules(), *start);
    std::optional<Ending> ending;
    for (; !ending; ending = game.ending()) {
      if (game.position().toMove != start->toMove) {
        game.play(stubbornMove(oracle, game));
        continue;
      }
      times.push_back(secondsOf([&] { game.play(picker.pick(game).move); }));
    }
    if (game.position().toMove != start->toMove &&
        endsIn(game.rules(), game.position(), Outcome::loss)) {
      ++won;
    } else {
      fmt::print("{}. {}.\n", positionText(game.rules().board, *start),
                 endingText(game.rules(), game.position(), *ending));
    }
  }
  fmt::print("Won {} of {} won positions.\n{}", won, played,
             timesTable({{"picking a move", times}}));
}

}  // namespace morris::bench
