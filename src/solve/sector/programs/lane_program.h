#pragma once

#include <cstdint>
#include <vector>

#include "solve/sector/layout/lanes.h"
#include "solve/sector/layout/memory.h"

namespace morris {

/// Byte `to` of the result is to be at least byte `from` of the source.
struct LaneLink {
  int to;
  int from;
};

/// A set of LaneLinks, compiled into shuffles. A shuffle fills one vector of the result. Each part
/// of that vector picks from a window of its own, which may start anywhere in the source.
struct LaneProgram {
  /// In a control, this picks a zero.
  static constexpr std::uint8_t nothing = 0x80;

  /// The result's vector at `to` takes the best of the next so many shuffles.
  struct Target {
    std::uint16_t to;
    std::uint16_t shuffles;
  };

  LaneProgram() = default;
  LaneProgram(std::vector<LaneLink> links, int sourceWidth, VectorShape vector);

  bool empty() const { return controls.empty(); }
  /// Whether it stays within rows of these widths. A source of width 0 is as long as any.
  bool fits(int result, int source) const {
    return written <= result && (source == 0 || read <= source);
  }

  /// None if every byte stays in its place; then `controls` is a mask over the row.
  std::vector<Target> targets;
  std::vector<std::uint16_t> windows;  ///< where each shuffle's windows start
  AlignedBytes controls;               ///< for each shuffle, what each byte picks from its window
  int written = 0;
  int read = 0;
};

}  // namespace morris
