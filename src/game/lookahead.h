#pragma once

#include <vector>

#include "game/position.h"

namespace morris {

/// Guesses how well a side stands, by plain alpha-beta and with no table. It counts 100 for a man,
/// and so much for each step that a man can make and for each line that lacks one man.
struct Lookahead {
  /// No score is so high.
  static constexpr int beyondAll = 200'000;

  /// For the side to move, after so many plies. It is exact only between `alpha` and `beta`.
  int score(const Position& position, int depth, int alpha = -beyondAll,
            int beta = beyondAll) const;

  const Rules& rules;
  int stepWorth;
  int pairWorth;

 private:
  int worthOf(PointSet men, int inHand, PointSet empty) const;
  /// The positions that its moves lead to, the most promising first where that pays.
  [[gnu::noinline]] std::vector<Position> inOrder(const Position& position, int depth) const;
};

}  // namespace morris
