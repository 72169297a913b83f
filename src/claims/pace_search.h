#pragma once

#include <unordered_map>

#include "values/oracle.h"

namespace morris {

/// The move limit may force a winner to take a slower way, so a long win is known only by its least
/// length. This looks for a proof that it takes no longer: he plays only the table's quickest
/// moves, and no defence makes him overstep the limit.
class PaceSearch {
 public:
  /// It gives up after the oracle's searchLimit() of positions.
  explicit PaceSearch(const Oracle& oracle) : oracle_(oracle) {}

  /// The value of the game after the move, for its maker: exact if that can be proved, or else as
  /// it is.
  Worth sharpened(const Game& game, const ValuedMove& valued);

 private:
  bool keepsPace(const Position& position, int clock, Value value);

  const Oracle& oracle_;
  /// The latest clock at which a position has been proved, and the earliest at which it has failed.
  struct Clocks {
    int proved = -1;
    int failed = Value::endless;
  };
  std::unordered_map<Position, Clocks, PositionHash> known_;
};

}  // namespace morris
