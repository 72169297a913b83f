#pragma once

// A forward pass keeps in each byte how far its position is from the start. Nearer is greater, so
// that the shortest way is a plain maximum, as the best move is. The side to move tells whether the
// plies are odd, so the byte counts two at a time:
//
//     0 or 128      129          ...  254       255
//     not reached   252 or more  ...  2 or 3    0 or 1

#include "game/rules.h"
#include "tables/score.h"

namespace morris {

inline constexpr Score unreachedScore = drawScore;
inline constexpr Score startScore = 255;

constexpr bool isReached(Score score) { return score > unreachedScore; }

/// Of the position after a move by this side from one that is reached.
constexpr Score afterMoveBy(Colour side, Score score) {
  return side == Colour::black && score > deepWinScore ? score - 1 : score;
}

/// From deepPlies on, the true number may be greater.
constexpr int pliesFromStart(Score score, Colour toMove) {
  return 2 * (startScore - score) + (toMove == Colour::black ? 1 : 0);
}

}  // namespace morris
