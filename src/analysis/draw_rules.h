#pragma once

// How repetition and the move limit change the values of moves in a game with a history. Both are
// applied to any of the legal moves, and mark those that they leave in doubt.

#include <span>
#include <vector>

#include "analysis/oracle.h"
#include "game/game.h"

namespace morris {

inline int clockAfter(const Game& game, Move move) {
  return move.isReversible() ? game.quietPlies() + 1 : 0;
}

/// The positions whose next occurrence draws.
std::vector<Position> drawnOnReturn(const Game& game);

void applyRepetition(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves);
/// To be called second. It asks Oracle::stretches() only where the plies leave a doubt, and returns
/// whether the limit is then applied exactly.
bool applyMoveLimit(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves);

/// Gives every win and loss its stretch, if there are tables for that.
void addStretches(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves);

}  // namespace morris
