// An opponent that shares nothing with the model by which traps are set.

#include <algorithm>
#include <random>

#include "base/text.h"
#include "match.h"

namespace morris::bench {
namespace {

constexpr int manWorth = 100;
constexpr int winWorth = 100'000;

struct Search {
  const Rules& rules;
  int stepWorth;
  int pairWorth;

  int worthOf(PointSet men, int inHand, PointSet empty) const {
    int worth = manWorth * (sizeOf(men) + inHand);
    for (const Point man : PointsOf(men))
      worth += stepWorth * sizeOf(rules.board.neighbours(man) & empty);
    for (const PointSet line : rules.board.lineSets()) {
      worth += std::has_single_bit(line & ~men) && (line & empty) != 0 ? pairWorth : 0;
    }
    return worth;
  }

  int score(const Position& position, int depth, int alpha, int beta) const {
    if (const auto ending = endingOf(rules, position)) {
      return finalValue(rules, *ending).isLoss() ? -winWorth - depth : 0;
    }
    const PointSet empty = rules.board.points() & ~position.occupied();
    if (depth == 0) {
      return worthOf(position.mover, position.moverHand, empty) -
             worthOf(position.waiting, position.waitingHand, empty);
    }
    for (const Position& next : inOrder(position, depth)) {
      alpha = std::max(alpha, -score(next, depth - 1, -beta, -alpha));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  /// The positions that its moves lead to, the most promising first where that pays.
  std::vector<Position> inOrder(const Position& position, int depth) const {
    const MoveList moves = legalMoves(rules, position);
    std::vector<std::pair<int, Position>> scored;
    scored.reserve(moves.size());
    for (const Move move : moves) {
      const Position next = play(position, move);
      const int ahead = depth > 4 ? 2 : 0;
      scored.emplace_back(
          depth > 1 ? score(next, ahead, -2 * winWorth, 2 * winWorth) : sizeOf(next.mover), next);
    }
    std::ranges::sort(scored);
    return mapped(scored, &std::pair<int, Position>::second);
  }
};

}  // namespace

Player sparringPlayer(int depth, int stepWorth, int pairWorth) {
  return [=](const Game& game, std::uint32_t seed) {
    const Search search = {game.rules(), stepWorth, pairWorth};
    std::vector<Move> moves = game.legalMoves();
    std::ranges::shuffle(moves, std::mt19937(seed + game.moves().size()));
    int best = -2 * winWorth;
    Move chosen = moves.front();
    for (const Move move : moves) {
      const int score = -search.score(play(game.position(), move), depth - 1, -2 * winWorth, -best);
      if (score > std::exchange(best, std::max(best, score))) chosen = move;
    }
    return chosen;
  };
}

}  // namespace morris::bench
