#include "game/moves.h"

#include <algorithm>

namespace morris {
namespace {

std::optional<Ending> defeatOf(const Rules& rules, const Position& position) {
  if (rules.captures()) {
    if (sizeOf(position.mover) + position.moverHand < fewestMen) return Ending::tooFewMen;
  } else if (rules.inLines(position.waiting, opposite(position.toMove)) != 0) {
    return Ending::line;
  }
  return std::nullopt;
}

/// Visits each man that the mover may use (noPoint for one in hand) with the points it may go to,
/// until a visit returns true. Returns whether one did.
template <class Visit>
bool anyOrigin(const Rules& rules, const Position& position, Visit visit) {
  const bool isBanned = rules.firstManNotOn != 0 && position == Position::start(rules);
  const PointSet open = ~position.occupied() & ~(isBanned ? rules.firstManNotOn : 0);
  for (const Point from : PointsOf(rules.mayStep(position.moverHand) ? position.mover : 0)) {
    if (visit(from, stepsFrom(rules, position, from) & open)) return true;
  }
  return position.isPlacing() && visit(noPoint, rules.board.points() & open & ~rules.noPlacingOn);
}

bool canMove(const Rules& rules, const Position& position) {
  return anyOrigin(rules, position, [](Point /*from*/, PointSet targets) { return targets != 0; });
}

bool mayPass(const Rules& rules, const Position& position) {
  return rules.passes() && canMove(rules, play(position, Move::pass()));
}

}  // namespace

bool MoveList::contains(Move move) const { return std::ranges::find(*this, move) != end(); }

bool isPossible(const Rules& rules, const Position& position) {
  return rules.captures() || rules.inLines(position.mover, position.toMove) == 0;
}

int linesMade(const Rules& rules, const Position& position, Move move) {
  if (move.to == noPoint) return 0;
  return rules.board.linesFilled(play(position, move).waiting, move.to,
                                 rules.homeOf(position.toMove));
}

PointSet stepsFrom(const Rules& rules, const Position& position, Point from) {
  const PointSet empty = rules.board.points() & ~position.occupied();
  if (rules.movesAnywhere(sizeOf(position.mover) + position.moverHand)) return empty;
  PointSet reach = rules.board.neighbours(from);
  if (rules.moving != Moving::hop) return reach & empty;
  for (const auto [over, to] : rules.board.hopsFrom(from)) {
    if (!contains(empty, over)) reach |= only(to);
  }
  return reach & empty;
}

PointSet removableMen(const Rules& rules, const Position& position) {
  const PointSet victims = position.waiting;
  if (rules.millsProtect == Protection::never) return victims;
  const PointSet exposed = victims & ~rules.inLines(victims, opposite(position.toMove));
  const bool isAbsolute = rules.millsProtect == Protection::always ||
                          (rules.millsProtect == Protection::aboveThree &&
                           sizeOf(victims) + position.waitingHand > fewestMen);
  return exposed != 0 || isAbsolute ? exposed : victims;
}

MoveList legalMoves(const Rules& rules, const Position& position) {
  MoveList moves;
  if (defeatOf(rules, position)) return moves;
  const int most = rules.mostTaken();
  anyOrigin(rules, position, [&](Point from, PointSet targets) {
    for (const Point to : PointsOf(targets)) {
      const Move move = Move::step(from, to);
      const int earned = most == 0 ? 0 : std::min(most, linesMade(rules, position, move));
      forEachCapture(rules, position, earned,
                     [&](Move way) { moves.add(move.taking(way.taken, way.alsoTaken)); });
    }
    return false;
  });
  if (moves.empty() && mayPass(rules, position)) moves.add(Move::pass());
  return moves;
}

Position beforeCapture(const Position& position, Move begun) {
  return play(play(position, begun), Move::pass());
}

std::vector<Move> completions(const Rules& rules, const Position& position, Move begun) {
  const PointSet next = removableMen(rules, beforeCapture(position, begun));
  std::vector<Move> found;
  for (const Move move : legalMoves(rules, position)) {
    const PointSet rest = move.victims() & ~begun.victims();
    if (move.takingNothing() != begun.takingNothing() || (rest & next) == 0) continue;
    if (!begun.isCapture()) {
      found.push_back(move);
    } else if (containsAll(move.victims(), begun.victims())) {
      found.push_back(begun.taking(begun.taken, lowestOf(rest)));
    }
  }
  return found;
}

std::optional<Ending> endingOf(const Rules& rules, const Position& position) {
  if (const auto defeat = defeatOf(rules, position)) return defeat;
  if (position.occupied() == rules.board.points()) return Ending::fullBoard;
  if (canMove(rules, position) || mayPass(rules, position)) return std::nullopt;
  return Ending::noMove;
}

Value finalValue(const Rules& rules, Ending ending) {
  const bool isDraw = isDrawRule(ending) || (ending == Ending::noMove && rules.blockedDraws()) ||
                      (ending == Ending::fullBoard && rules.fullBoardDraws());
  return isDraw ? Value::draw() : Value::loss(0);
}

}  // namespace morris
