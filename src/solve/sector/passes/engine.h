#pragma once

#include "solve/sector/programs/kernels.h"
#include "solve/sector/programs/program_cache.h"

namespace morris {

/// Rows are worked out in batches of about this size, which stay in the nearest cache.
inline constexpr std::size_t batchBytes = 24 << 10;

/// What every pass needs, gathered so that it can be handed on as one.
struct Engine {
  const Rules& rules;
  const Layout& layout;
  ProgramCache& programs;
  const Kernels& kernels;
  Threads threads;
};

}  // namespace morris
