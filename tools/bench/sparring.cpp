// An opponent that shares nothing with the model by which traps are set.

#include <algorithm>
#include <random>
#include <utility>

#include "game/lookahead.h"
#include "match.h"

namespace morris::bench {

Player sparringPlayer(int depth, int stepWorth, int pairWorth) {
  return [=](const Game& game, std::uint32_t seed) {
    const Lookahead search = {game.rules(), stepWorth, pairWorth};
    std::vector<Move> moves = game.legalMoves();
    std::ranges::shuffle(moves, std::mt19937(seed + game.moves().size()));
    int best = -Lookahead::beyondAll;
    Move chosen = moves.front();
    for (const Move move : moves) {
      const int score = -search.score(play(game.rules(), game.position(), move), depth - 1,
                                      -Lookahead::beyondAll, -best);
      if (score > std::exchange(best, std::max(best, score))) chosen = move;
    }
    return chosen;
  };
}

}  // namespace morris::bench
