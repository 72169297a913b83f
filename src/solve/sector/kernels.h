#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "solve/sector/lane_program.h"
#include "store/score.h"

namespace morris {

/// A program and the row that it reads.
struct RowSource {
  const LaneProgram* program;
  const Score* row;
};

/// The solver's inner loops, in one instruction set. Widths are whole vectors.
struct Kernels {
  std::string_view name;

  /// Sets `row` to the bytewise maximum of `start` and of all that the sources' programs pick.
  void (*maximum)(Score* row, int width, const Score* start, std::span<const RowSource> sources);

  /// Turns each best score into forPreviousMover() of it. A 0 had no move and counts as `blocked`.
  void (*passBack)(Score* row, int width, Score blocked);

  /// Copies `row` over `target`, and returns whether that changed it.
  bool (*replace)(Score* target, int width, const Score* row);
};

/// Those that this processor can run: the fastest first, the portable ones last.
std::vector<const Kernels*> availableKernels();

}  // namespace morris
