#pragma once

#include <cstdint>

#include "solve/sector/engine.h"

namespace morris {

/// One ply backwards: gives each position of a sector the score of its best move.
struct Pass {
  Sector sector;

  /// The table that moves lead to if they complete no line. Without it they are left out.
  const Matrix* quiet = nullptr;
  /// Whether to try the moves that complete a line; `reduced` is where their captures lead.
  bool triesCaptures = false;
  const Matrix* reduced = nullptr;
  /// Their best scores from an earlier pass, with the waiting side first.
  const Matrix* seeds = nullptr;

  /// A solved table, which may be `quiet` itself; or, if `writesSeeds`, the scores as they are,
  /// with the waiting side first.
  const Matrix* target = nullptr;
  bool writesSeeds = false;

  /// A flag for each row of `quiet`. If given, only the rows that read a flagged one are worked out
  /// again, and the flags are cleared.
  std::uint8_t* quietChanges = nullptr;
  /// A flag for each row of `target`, set where the pass changes it.
  std::uint8_t* targetChanges = nullptr;
  /// With `targetChanges`: Kernels::certainty() of each row when it was last worked out. From pass
  /// to pass a score only moves away from a draw, so a row has changed just if that sum has, and
  /// the target, which is far from the cache, need not be read.
  std::uint32_t* certainties = nullptr;
};

/// Returns the number of rows that it worked out.
std::uint64_t runPass(Engine& engine, const Pass& pass);

}  // namespace morris
