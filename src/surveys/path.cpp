#include "surveys/path.h"

#include <climits>
#include <queue>
#include <unordered_set>

#include "base/error.h"
#include "game/distance.h"
#include "game/retraction.h"

namespace morris {
namespace {

/// Takes moves back, always from the position that seems nearest the start. It keeps to reachable
/// positions, so it never has to return over a placement or a capture.
class PathSearch {
 public:
  PathSearch(const Rules& rules, const Reach& reach) : rules_(rules), reach_(reach) {
    for (const auto& [sector, sides] : turnsInPlay(rules)) {
      if (isDecided(rules, sector)) continue;
      for (const Sector next : sectorsAfter(rules, sector)) sectorsBefore_[next].push_back(sector);
    }
  }

  std::vector<Move> movesTo(const Position& goal) {
    add(goal, 0, 0);
    while (!open_.empty()) {
      const std::size_t index = open_.top().second;
      open_.pop();
      const Visit visit = visits_[index];
      if (visit.position == start_) return movesFrom(index);
      for (const Sector sector : sectorsBefore_[Sector::of(visit.position)]) {
        const bool isQuiet = sector == Sector::of(visit.position).after(Action::step);
        for (const Position& before : positionsBefore(rules_, visit.position, sector))
          add(before, index, isQuiet ? visit.quietPlies + 1 : 0);
      }
    }
    throw CheckFailure("a position is stored as reachable, but no game leads to it");
  }

 private:
  struct Visit {
    Position position;
    std::size_t next;
    int quietPlies;  ///< from it to the next placement or capture
  };

  /// Less is nearer the start.
  using Guess = std::pair<int, int>;

  void add(const Position& position, std::size_t next, int quietPlies) {
    if (!seen_.insert(position).second || !reach_.contains(position)) return;
    const auto plies = reach_.pliesTo(position);
    // A step that seems to lead somewhere is worth several that do not.
    constexpr int worthOfStep = 6;
    const int stagesGone = -2 * position.inHand() - sizeOf(position.occupied());
    open_.emplace(plies ? Guess(*plies, stagesGone)
                        : Guess(stagesGone, quietPlies + worthOfStep * stepsToLeave(position)),
                  visits_.size());
    visits_.push_back({position, next, quietPlies});
  }

  /// Roughly how many steps must be taken back before a capture can be, or the start is reached.
  int stepsToLeave(const Position& position) const {
    int steps = INT_MAX;
    for (const Colour side : bothColours) {
      const Colour other = opposite(side);
      if (sizeOf(position.men(other)) + position.hand(other) == rules_.menOf(other)) continue;
      const PointSet men = position.men(side);
      for (const PointSet line : rules_.board.lineSets())
        steps = std::min(steps, distances_.movesToNearest(line & ~men, men & ~line));
    }
    if (steps != INT_MAX) return steps;
    return position.inHand() == start_.inHand() ? distances_.leastPlies(start_, position) : 0;
  }

  std::vector<Move> movesFrom(std::size_t index) const {
    std::vector<Move> moves;
    for (; index != 0; index = visits_[index].next) {
      const Position& from = visits_[index].position;
      const MoveList legal = legalMoves(rules_, from);
      moves.push_back(*std::ranges::find(legal, visits_[visits_[index].next].position,
                                         [&](Move move) { return play(rules_, from, move); }));
    }
    return moves;
  }

  const Rules& rules_;
  const Reach& reach_;
  const Position start_ = Position::start(rules_);
  const Distances distances_{rules_};
  std::map<Sector, std::vector<Sector>> sectorsBefore_;
  std::vector<Visit> visits_;
  std::unordered_set<Position, PositionHash> seen_;
  using Entry = std::pair<Guess, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

Path pathTo(const Rules& rules, const Reach& reach, const Position& position) {
  Path path = {rules, position};
  if (reach.contains(position)) {
    const std::vector<Move>& moves = path.moves.emplace(PathSearch(rules, reach).movesTo(position));
    path.isShortest = reach.pliesTo(position) == std::ssize(moves);
  } else {
    Position twin = position;
    twin.toMove = opposite(position.toMove);
    path.hasTwinOfOtherColour = reach.contains(twin);
  }
  return path;
}

}  // namespace morris
