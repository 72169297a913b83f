#include "game/lookahead.h"

#include <algorithm>

#include "base/text.h"
#include "game/moves.h"

namespace morris {

int Lookahead::worthOf(PointSet men, int inHand, PointSet empty) const {
  constexpr int manWorth = 100;
  int worth = manWorth * (sizeOf(men) + inHand);
  for (const Point man : PointsOf(men))
    worth += stepWorth * sizeOf(rules.board.neighbours(man) & empty);
  for (const PointSet line : rules.board.lineSets()) {
    worth += std::has_single_bit(line & ~men) && (line & empty) != 0 ? pairWorth : 0;
  }
  return worth;
}

int Lookahead::score(const Position& position, int depth, int alpha, int beta) const {
  if (const auto ending = endingOf(rules, position)) {
    return finalValue(rules, *ending).isLoss() ? -beyondAll / 2 - depth : 0;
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

std::vector<Position> Lookahead::inOrder(const Position& position, int depth) const {
  const MoveList moves = legalMoves(rules, position);
  std::vector<std::pair<int, Position>> scored;
  scored.reserve(moves.size());
  for (const Move move : moves) {
    const Position next = play(rules, position, move);
    const int ahead = depth > 4 ? 2 : 0;
    scored.emplace_back(depth > 1 ? score(next, ahead) : sizeOf(next.mover), next);
  }
  std::ranges::sort(scored);
  return mapped(scored, &std::pair<int, Position>::second);
}

}  // namespace morris
