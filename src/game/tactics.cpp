#include "game/tactics.h"

namespace morris {
namespace {

/// Whether there is a reply, and each leads to a position that passes the test.
template <class Test>
bool afterEveryReply(const Rules& rules, const Position& position, Test test) {
  const MoveList replies = legalMoves(rules, position);
  return !replies.empty() && std::ranges::all_of(replies, [&](Move reply) {
    return test(play(rules, position, reply));
  });
}

/// The two ends of each step by which the side to move leaves one mill and closes another.
std::vector<PointSet> runningMills(const Rules& rules, const Position& position) {
  std::vector<PointSet> mills;
  const PointSet inMills = rules.captures() ? rules.inLines(position.mover, position.toMove) : 0;
  for (const Move move : legalMoves(rules, position)) {
    if ((inMills & setOf(move.from)) != 0 && linesMade(rules, position, move) > 0)
      mills.push_back(only(move.from) | only(move.to));
  }
  return mills;
}

/// One of the waiting side's that no move breaks up.
PointSet lastingRunningMill(const Rules& rules, const Position& position) {
  for (const PointSet ends : runningMills(rules, turned(position))) {
    const auto stillRuns = [&](const Position& next) {
      return std::ranges::count(runningMills(rules, next), ends) > 0;
    };
    if (afterEveryReply(rules, position, stillRuns)) return ends;
  }
  return 0;
}

/// Of the side to move, whether it has begun to move its men or not.
PointSet stuckMen(const Rules& rules, const Position& position) {
  PointSet men = 0;
  for (const Point man : PointsOf(rules.moving == Moving::none ? 0 : position.mover)) {
    if (stepsFrom(rules, position, man) == 0) men |= only(man);
  }
  return men;
}

bool offersMan(const Rules& rules, const Position& position, Move move) {
  const auto allowsCapture = [&](Move each) {
    return std::ranges::any_of(legalMoves(rules, play(rules, position, each)), &Move::isCapture);
  };
  return allowsCapture(move) && !std::ranges::all_of(legalMoves(rules, position), allowsCapture);
}

}  // namespace

bool endsIn(const Rules& rules, const Position& position, Outcome outcome) {
  const auto ending = endingOf(rules, position);
  return ending && finalValue(rules, *ending).outcome == outcome;
}

PointSet linePoints(const Rules& rules, const Position& position) {
  PointSet points = 0;
  for (const Move move : legalMoves(rules, position)) {
    if (linesMade(rules, position, move) > 0) points |= only(move.to);
  }
  return points;
}

PointSet threatPoints(const Rules& rules, const Position& position) {
  return endingOf(rules, position) ? 0 : linePoints(rules, turned(position));
}

bool stopsThreat(const Rules& rules, const Position& position, Move move) {
  return threatPoints(rules, position) != 0 && linePoints(rules, play(rules, position, move)) == 0;
}

bool canWinAtOnce(const Rules& rules, const Position& position) {
  return std::ranges::any_of(legalMoves(rules, position), [&](Move move) {
    return endsIn(rules, play(rules, position, move), Outcome::loss);
  });
}

Idea ideaOf(const Rules& rules, const Position& position, Move move) {
  using enum Idea::Kind;
  const Position after = play(rules, position, move);
  const auto idea = [&](Idea::Kind kind, PointSet points = 0) {
    return Idea{position, move, kind, points};
  };
  if (endsIn(rules, after, Outcome::loss)) return idea(finish);
  if (const PointSet ends = lastingRunningMill(rules, after)) return idea(runningMill, ends);
  if (move.isCapture()) return idea(capture);
  const PointSet threats = threatPoints(rules, after);
  const auto leavesOne = [&](const Position& next) {
    return (linePoints(rules, next) & threats) != 0;
  };
  if (threats != 0 && afterEveryReply(rules, after, leavesOne))
    return idea(sizeOf(threats) > 1 ? Idea::Kind::fork : sureThreat, threats);
  if (offersMan(rules, position, move)) return idea(sacrifice);
  if ((rules.inLines(position.mover, position.toMove) & setOf(move.from)) != 0)
    return idea(openMill);
  if (stopsThreat(rules, position, move)) return idea(block, threats);
  if (threats != 0) return idea(threat, threats);
  const PointSet men = stuckMen(rules, after) & ~stuckMen(rules, turned(position));
  return idea(men != 0 ? shutIn : quiet, men);
}

}  // namespace morris
