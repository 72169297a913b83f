#pragma once

// The passes over rows leave out every step from mill to mill. These two put them back, and find
// what each position is worth without one of them.

#include <array>

#include "solve/sector/bans/ban_table.h"
#include "solve/sector/bans/own_score.h"

namespace morris {

/// Raises the seeds by the steps from mill to mill, and gives `barred` the best of the seeds and of
/// the steps that each ban allows.
struct MillToMillPass {
  const Seeds& seeds;
  const MoverBans& barred;
  /// By the number of men taken. Without one, taking so many ends the game.
  std::array<const WaitingBans*, 3> next;
  TableKind kind;
};

/// Finishes `barred`, once the sector is solved.
struct MoverBanPass {
  const Seeds& quietSteps;  ///< the best of each position's
  const MoverBans& barred;
  const OwnScore::IsDrawn& isDrawn;
};

void runPass(const Engine& engine, const Mills& mills, const MillToMillPass& pass);
void runPass(const Engine& engine, const MoverBanPass& pass);

}  // namespace morris
