#pragma once

// Each function fills in a part of the Trap of every drawing move among those given.

#include <span>

#include "analysis/oracle.h"
#include "game/game.h"

namespace morris {

/// The replies, and how many of them lose.
void countReplies(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves);

/// The risk, and the natural reply that loses. A line must capture.
void estimateRisks(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves);

}  // namespace morris
