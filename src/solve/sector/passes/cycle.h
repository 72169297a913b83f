#pragma once

#include <functional>
#include <span>

#include "solve/sector/passes/engine.h"

namespace morris {

/// A sector of a cycle: its captures and placements, and the room for its table.
struct CycleTables {
  const Seeds& seeds;
  const SolvedTable& table;
  /// The seeds for a later solve of its stretches. They are raised to wins that this solve shows to
  /// be possible, which are nearly all the true ones. That solve then takes only a few passes.
  const Seeds* stretches = nullptr;
};

/// Solves one sector that steps lead back to, or two that lead to each other. It uses up the seeds.
/// `progress` is told the part that is likely to be done.
void solveCycle(const Engine& engine, std::span<const CycleTables> sectors,
                const std::function<void(double)>& progress);

}  // namespace morris
