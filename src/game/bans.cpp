#include "game/bans.h"

#include "game/moves.h"

namespace morris {
namespace {

/// Whether the side's man stands in a line, and would stand in one after the step.
bool joinsMills(const Rules& rules, const Position& position, Colour side, Ban step) {
  const PointSet men = position.men(side);
  if (!contains(men, step.from) || contains(position.occupied(), step.to)) return false;
  return rules.board.lineSets().areJoinedBy(men, step.from, step.to, rules.homeOf(side));
}

/// Where the side's man could step to. For a hop, the other side may yet bring a man to hop over.
PointSet targetsOf(const Rules& rules, const Position& position, Colour side, Point from) {
  if (!rules.mayStep(position.hand(side))) return 0;
  if (side == position.toMove) return stepsFrom(rules, position, from);
  PointSet targets = stepsFrom(rules, position.flipped(), from);
  if (rules.moving != Moving::hop) return targets;
  for (const Board::Hop hop : rules.board.hopsFrom(from)) targets |= only(hop.to);
  return targets;
}

std::vector<Ban> stepsBetweenMills(const Rules& rules, const Position& position, Colour side) {
  std::vector<Ban> steps;
  for (const Point from : PointsOf(rules.hasBans() ? rules.inLines(position.men(side), side) : 0)) {
    for (const Point to : PointsOf(targetsOf(rules, position, side, from))) {
      if (joinsMills(rules, position, side, {from, to})) steps.push_back({from, to});
    }
  }
  return steps;
}

}  // namespace

Position withLiveBans(const Rules& rules, Position position) {
  for (const Colour side : bothColours) {
    Ban& ban = position.ban(side);
    const bool isLive = ban && rules.hasBans() && joinsMills(rules, position, side, ban) &&
                        contains(targetsOf(rules, position, side, ban.from), ban.to);
    if (!isLive) ban = {};
  }
  return position;
}

std::vector<Position> withAnyBans(const Rules& rules, const Position& position) {
  std::vector<Position> all = {position.withoutBans()};
  for (const Colour side : bothColours) {
    const std::size_t without = all.size();
    for (const Ban step : stepsBetweenMills(rules, position, side)) {
      for (std::size_t index = 0; index < without; ++index) {
        Position barred = all[index];
        barred.ban(side) = step;
        all.push_back(barred);
      }
    }
  }
  return all;
}

std::vector<MillPair> millPairsIn(const Rules& rules, Sector sector) {
  std::vector<MillPair> pairs;
  if (!rules.hasBans() || !canStep(rules, sector)) return pairs;
  const Board& board = rules.board;
  const bool keepsToJoins = !rules.movesAnywhere(sector.moverLeft()) && rules.moving != Moving::hop;
  for (const Point from : PointsOf(board.points())) {
    for (const Point to : PointsOf(keepsToJoins ? board.neighbours(from) : board.points())) {
      for (const PointSet left : board.lineSets().through(from)) {
        for (const PointSet closed : board.lineSets().through(to)) {
          const PointSet men = (left | closed) ^ only(to);
          if (!contains(left, to) && !contains(closed, from) && sizeOf(men) <= sector.mover)
            pairs.push_back({men, {from, to}});
        }
      }
    }
  }
  return pairs;
}

std::uint64_t barredArrangements(const Rules& rules, Sector sector) {
  std::uint64_t ways = 0;
  for (const MillPair pair : millPairsIn(rules, sector)) {
    const int men = sizeOf(pair.men);
    ways += arrangements(rules.board, {sector.mover - men, sector.waiting}, men + 1);
  }
  return ways;
}

}  // namespace morris
