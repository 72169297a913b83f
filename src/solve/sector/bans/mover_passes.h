#pragma once

// The passes over rows leave out every step from mill to mill. These put them back, and find what
// each position is worth without one of them.

#include <array>

#include "solve/sector/bans/ban_table.h"
#include "solve/sector/bans/own_score.h"

namespace morris {

/// Gives each entry the score of taking its block's step.
struct MillToMillPass {
  MoverBans steps;
  /// By the number of men taken. Without one, taking so many ends the game.
  std::array<WaitingBans, 3> next;
  TableKind kind;
};

/// Raises each seed by the entries of its position. Each entry gets the best of the seed as it was
/// and of the position's other entries. So steps turn into bans from them, and back.
struct ExchangePass {
  const Seeds& seeds;
  MoverBans entries;
};

/// Finishes the entries of those bans, once the sector is solved.
struct MoverBanPass {
  const Seeds& quietSteps;  ///< the best of each position's
  MoverBans barred;
  const OwnScore::IsDrawn& isDrawn;
};

void runPass(const Engine& engine, const Mills& mills, const MillToMillPass& pass);
void runPass(const Engine& engine, const ExchangePass& pass);
void runPass(const Engine& engine, const MoverBanPass& pass);

}  // namespace morris
