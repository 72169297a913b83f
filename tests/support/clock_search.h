#pragma once

#include <map>

#include "game/moves.h"
#include "game/sector.h"

namespace morris::test {

/// Minimax over positions with their clocks, which knows nothing of stretches. Every position must
/// have a move limit.
class ClockSearch {
 public:
  explicit ClockSearch(const Rules& rules) : rules_(rules) {}

  Value valueOf(const Position& position, int clock) {
    if (const auto ending = endingOf(rules_, position)) return finalValue(rules_, *ending);
    if (clock >= limitAt(rules_, position)) return Value::draw();
    const auto key = std::pair(position.canonical(rules_.board), clock);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    Value best = Value::loss(0);
    for (const Move move : legalMoves(rules_, position))
      best = std::max(best, valueOf(position, clock, move));
    return known_[key] = best;
  }

  Value valueOf(const Position& position, int clock, Move move) {
    return valueOf(play(rules_, position, move), move.clockAfter(clock)).forPreviousMover();
  }

 private:
  const Rules& rules_;
  std::map<std::pair<Position, int>, Value> known_;
};

}  // namespace morris::test
