#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "game/position.h"

namespace morris {

inline constexpr int maxPerftDepth = 64;

/// How many sequences of legal moves there are from a position, with no draw rules. A move with its
/// captures is one ply, and so is a pass.
struct Perft {
  Rules rules;
  Position root;
  std::vector<std::uint64_t> counts;  ///< of 1 ply, 2 plies, and so on
};

struct PerftOptions {
  /// Up to so many positions of one depth are kept, so that each is gone through only once.
  std::size_t mostKept = 2'000'000;
  /// Called with the part that is done, from 0 to 1, by any thread.
  std::function<void(double)> onProgress;
};

/// Throws InputError if a count passes 64 bits.
Perft perft(const Rules& rules, const Position& root, int depth, const PerftOptions& options = {});

}  // namespace morris
