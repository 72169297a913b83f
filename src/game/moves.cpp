#include "game/moves.h"

#include "game/bans.h"

namespace morris {
namespace {

using Reason = Refusal::Reason;

std::optional<Ending> defeatOf(const Rules& rules, const Position& position) {
  if (rules.captures()) {
    if (sizeOf(position.mover) + position.moverHand < fewestMen) return Ending::tooFewMen;
  } else if (rules.inLines(position.waiting, opposite(position.toMove)) != 0) {
    return Ending::line;
  }
  return std::nullopt;
}

// The conditions on a placement or a step, in the order in which a player would see them. Each is
// given to `allow` as the points that meet it, with the reason for refusing the others.

template <class Allow>
void limitOrigins(const Rules& rules, const Position& position, Allow allow) {
  allow(rules.mayStep(position.moverHand) ? rules.board.points() : 0, Reason::stillPlacing);
  allow(position.mover, Reason::noOwnMan);
}

/// `from` is noPoint for a man in hand.
template <class Allow>
void limitTargets(const Rules& rules, const Position& position, Point from, Allow allow) {
  if (from == noPoint) allow(position.isPlacing() ? rules.board.points() : 0, Reason::handEmpty);
  allow(~position.occupied(), Reason::occupied);
  if (rules.firstManNotOn != 0 && position == Position::start(rules))
    allow(~rules.firstManNotOn, Reason::bannedAtStart);
  if (from == noPoint) {
    allow(~rules.noPlacingOn, Reason::closedToPlacing);
  } else {
    allow(stepsFrom(rules, position, from), Reason::outOfReach);
    if (from == position.moverBan.from) allow(~only(position.moverBan.to), Reason::barred);
  }
}

/// Visits each man that the mover may use (noPoint for one in hand) with the points it may go to,
/// until a visit returns true. Returns whether one did.
template <class Visit>
bool anyOrigin(const Rules& rules, const Position& position, Visit visit) {
  const auto narrowing = [](PointSet& points) {
    return [&points](PointSet allowed, Reason /*reason*/) { points &= allowed; };
  };
  const auto visitFrom = [&](Point from) {
    PointSet targets = rules.board.points();
    limitTargets(rules, position, from, narrowing(targets));
    return visit(from, targets);
  };
  PointSet origins = rules.board.points();
  limitOrigins(rules, position, narrowing(origins));
  for (const Point from : PointsOf(origins)) {
    if (visitFrom(from)) return true;
  }
  return visitFrom(noPoint);
}

std::optional<Refusal> refusalOfStep(const Rules& rules, const Position& position, Move move) {
  std::optional<Refusal> first;
  const auto testing = [&first](Point point) {
    return [&first, point](PointSet allowed, Reason reason) {
      if (!first && !contains(allowed, point)) first = {reason, point};
    };
  };
  if (move.isStep()) limitOrigins(rules, position, testing(move.from));
  if (!first) limitTargets(rules, position, move.from, testing(move.to));
  return first;
}

int capturesEarned(const Rules& rules, const Position& position, Move move) {
  const int most = rules.mostTaken();
  return most == 0 ? 0 : std::min(most, linesMade(rules, position, move));
}

std::optional<Refusal> refusalOfCaptures(const Rules& rules, const Position& position, Move move) {
  const int earned = capturesEarned(rules, position, move);
  bool isAllowed = false;
  bool takesTwo = false;
  forEachCapture(rules, position, earned, [&](Move way) {
    isAllowed = isAllowed || move.taking(way.taken, way.alsoTaken) == move;
    takesTwo = takesTwo || way.alsoTaken != noPoint;
  });
  if (isAllowed) return std::nullopt;
  if (earned == 0) return Refusal{Reason::noMill};
  Position left = position;
  for (const Point man : {move.taken, move.alsoTaken}) {
    if (man == noPoint) break;
    if (left != position && !takesTwo) return Refusal{Reason::tooManyTaken};
    if (!contains(left.waiting, man)) return Refusal{Reason::noOtherMan, man};
    if (const PointSet removable = removableMen(rules, left); !contains(removable, man))
      return Refusal{removable == 0 ? Reason::safeInMill : Reason::othersOutsideMills, man};
    left.waiting ^= only(man);
  }
  return Refusal{Reason::captureMissing};
}

bool canMove(const Rules& rules, const Position& position) {
  return anyOrigin(rules, position, [](Point /*from*/, PointSet targets) { return targets != 0; });
}

bool mayPass(const Rules& rules, const Position& position) {
  // A side that only a ban holds up will move again.
  const Position men = position.withoutBans();
  return rules.passes() &&
         (canMove(rules, turned(men)) || (position.moverBan && canMove(rules, men)));
}

}  // namespace

bool MoveList::contains(Move move) const { return std::ranges::find(*this, move) != end(); }

bool isPossible(const Rules& rules, const Position& position) {
  return rules.captures() || rules.inLines(position.mover, position.toMove) == 0;
}

int linesMade(const Rules& rules, const Position& position, Move move) {
  if (move.to == noPoint) return 0;
  return rules.board.lineSets().filled(menAfter(position, move).waiting, move.to,
                                       rules.homeOf(position.toMove));
}

Position withBansAfter(const Rules& rules, const Position& position, Move move) {
  Position next = menAfter(position, move);
  next.moverBan = position.waitingBan;
  if (move.isStep()) next.waitingBan = {.from = move.to, .to = move.from};
  return withLiveBans(rules, next);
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
  return removableAmong(rules, rules.board.lineSets(), position.waiting, position.waitingHand,
                        rules.homeOf(opposite(position.toMove)));
}

[[gnu::flatten]] MoveList legalMoves(const Rules& rules, const Position& position) {
  MoveList moves;
  if (defeatOf(rules, position)) return moves;
  const PointSet gaps = rules.board.lineSets().gapsIn(position.mover);
  anyOrigin(rules, position, [&](Point from, PointSet targets) {
    for (const Point to : PointsOf(targets)) {
      const Move move = Move::step(from, to);
      if (!contains(gaps, to)) {
        moves.add(move);
        continue;
      }
      forEachCapture(rules, position, capturesEarned(rules, position, move),
                     [&](Move way) { moves.add(move.taking(way.taken, way.alsoTaken)); });
    }
    return false;
  });
  if (moves.empty() && mayPass(rules, position)) moves.add(Move::pass());
  return moves;
}

std::vector<Move> movesByRank(const Rules& rules, const Position& position) {
  const MoveList legal = legalMoves(rules, position);
  std::vector<Move> moves(legal.begin(), legal.end());
  std::ranges::sort(moves, {}, [&](Move move) {
    return std::pair(move.isPass() ? 0 : rules.board.place(move.to).row, move);
  });
  return moves;
}

std::optional<Refusal> refusalOf(const Rules& rules, const Position& position, Move move) {
  if (endingOf(rules, position)) return Refusal{Reason::gameOver};
  if (move.isCapture() && !rules.captures()) return Refusal{Reason::nothingIsCaptured};
  if (move.isPass()) {
    if (!rules.passes()) return Refusal{Reason::nobodyPasses};
    return canMove(rules, position) ? std::optional(Refusal{Reason::hasMove}) : std::nullopt;
  }
  if (move.to == noPoint) return Refusal{Reason::captureAlone};
  if (const auto refusal = refusalOfStep(rules, position, move)) return refusal;
  return refusalOfCaptures(rules, position, move);
}

std::optional<Ending> endingOf(const Rules& rules, const Position& position) {
  if (const auto defeat = defeatOf(rules, position)) return defeat;
  if (position.occupied() == rules.board.points()) return Ending::fullBoard;
  if (canMove(rules, position) || mayPass(rules, position)) return std::nullopt;
  return Ending::noMove;
}

PointSet winningLine(const Rules& rules, const Position& position) {
  return *std::ranges::find_if(rules.board.lineSets(), [&](PointSet points) {
    return containsAll(position.waiting, points) &&
           !containsAll(rules.homeOf(opposite(position.toMove)), points);
  });
}

Value finalValue(const Rules& rules, Ending ending) {
  const bool isDraw = isDrawRule(ending) || (ending == Ending::noMove && rules.blockedDraws()) ||
                      (ending == Ending::fullBoard && rules.fullBoardDraws());
  return isDraw ? Value::draw() : Value::loss(0);
}

}  // namespace morris
