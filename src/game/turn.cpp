#include "game/turn.h"

#include "base/text.h"

namespace morris {

Position Turn::shown() const {
  if (!begun) return position;
  Position board = turned(menAfter(position, *begun));
  if (position.waitingBan.to != begun->to) board.waitingBan = position.waitingBan;
  return board;
}

std::vector<Move> Turn::moves(const Rules& rules) const {
  const MoveList legal = legalMoves(rules, position);
  if (!begun) return {legal.begin(), legal.end()};
  const Move made = *begun;
  const PointSet next = removableMen(rules, shown());
  std::vector<Move> found;
  for (const Move move : legal) {
    const bool goesOn =
        move.takingNothing() == made.takingNothing() && containsAll(move.victims(), made.victims());
    if (goesOn && (rest(move).victims() & next) != 0) found.push_back(whole(rest(move)));
  }
  return found;
}

Move Turn::rest(Move whole) const {
  if (!begun) return whole;
  if (!begun->isCapture()) return Move::pass().taking(whole.taken, whole.alsoTaken);
  return Move::pass().taking(whole.taken == begun->taken ? whole.alsoTaken : whole.taken);
}

std::vector<Move> Turn::rests(std::span<const Move> wholes) const {
  return mapped(wholes, [this](Move move) { return rest(move); });
}

Move Turn::whole(Move left) const {
  if (!begun) return left;
  return begun->isCapture() ? begun->taking(begun->taken, left.taken)
                            : begun->taking(left.taken, left.alsoTaken);
}

int Turn::menOwed(const Rules& rules) const {
  const std::vector<Move> ways = begun ? moves(rules) : std::vector<Move>();
  return ways.empty() ? 0 : sizeOf(rest(ways.front()).victims());
}

}  // namespace morris
