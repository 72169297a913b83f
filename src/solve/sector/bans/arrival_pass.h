#pragma once

#include "solve/sector/bans/barred_distances.h"
#include "solve/sector/passes/engine.h"

namespace morris {

/// Going forward, follows one by one the moves of an action that the passes over rows cannot: the
/// steps from mill to mill, and the moves of a side whose opponent has a ban.
struct BarredArrivalPass {
  /// In place of each of the mover's bans, it has the position from which he may take that step.
  const BarredDistances& from;
  Action action;
  // Of the sector that the moves lead to.
  const Matrix& free;
  BarredDistances& barred;
};

void runPass(const Engine& engine, const BarredArrivalPass& pass);

}  // namespace morris
