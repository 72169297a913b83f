#include "game/distance.h"

#include <algorithm>

namespace morris {

Distances::Distances(const Rules& rules) : rules_(rules) {
  const Board& board = rules.board;
  for (const Point from : PointsOf(board.points())) {
    PointSet reached = only(from);
    for (int round = 0; round < board.size(); ++round) {
      for (const Point beyond : PointsOf(board.points() & ~reached)) ++steps_[from][beyond];
      for (const Point point : PointsOf(reached == board.points() ? 0 : reached)) {
        reached |= board.neighbours(point);
        if (rules.moving != Moving::hop) continue;
        for (const Board::Hop hop : board.hopsFrom(point)) reached |= only(hop.to);
      }
    }
  }
}

int Distances::leastPlies(const Position& from, const Position& to) const {
  const int own = leastMoves(from.mover, to.men(from.toMove), from.moverHand);
  const int others = leastMoves(from.waiting, to.men(opposite(from.toMove)), from.waitingHand);
  return from.toMove == to.toMove ? 2 * std::max(own, others) : 2 * std::max(own - 1, others) + 1;
}

int Distances::leastMoves(PointSet from, PointSet to, int inHand) const {
  const PointSet leaving = from & ~to;
  const PointSet arriving = to & ~from;
  if (rules_.movesAnywhere(sizeOf(from) + inHand)) return sizeOf(leaving);
  return std::max(movesToNearest(leaving, arriving), movesToNearest(arriving, leaving));
}

int Distances::movesToNearest(PointSet men, PointSet targets) const {
  int moves = 0;
  for (const Point man : PointsOf(men)) {
    std::uint8_t nearest = maxPoints;
    for (const Point target : PointsOf(targets)) nearest = std::min(nearest, steps_[man][target]);
    moves += nearest;
  }
  return moves;
}

}  // namespace morris
