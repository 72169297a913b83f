#include "players/plausible_games.h"

#include <random>

#include "base/text.h"
#include "players/levels.h"
#include "values/natural_play.h"

namespace morris {
namespace {

/// Past so many plies without a placement or a capture, the two would agree to a draw.
constexpr int patience = 40;

Move plausibleMove(const Oracle& oracle, const Game& game, std::mt19937_64& random) {
  const Rules& rules = game.rules();
  if (!rules.captures()) {
    const Assessment assessment = assess(oracle, game);
    return assessment.moves[drawnBy(moveWeights(Level::medium, game, assessment), random())].move;
  }
  const auto natural = naturalMoves(rules, game.position(), game.legalMoves(), clubSkill);
  return natural[drawnBy(mapped(natural, &NaturalMove::weight), random())].move;
}

}  // namespace

std::vector<Position> plausibleGame(const Oracle& oracle, std::uint32_t seed,
                                    std::uint64_t number) {
  std::seed_seq seeds{seed, static_cast<std::uint32_t>(number),
                      static_cast<std::uint32_t>(number >> 32)};
  std::mt19937_64 random(seeds);
  Game game = Game::withoutDrawRules(oracle.rules(), Position::start(oracle.rules()));
  std::vector<Position> positions;
  while (!game.ending() && game.quietPlies() < patience) {
    positions.push_back(game.position());
    game.play(plausibleMove(oracle, game, random));
  }
  return positions;
}

}  // namespace morris
