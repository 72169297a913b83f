#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/sector/engine.h"

namespace morris {

/// Carries rows of best scores, which have the waiting side first, to their places in a solved
/// table. It is the one step that scatters over memory, so each link of the chain from a set to its
/// place has a loop of its own, in which the cache misses of many rows overlap. For one thread.
class SideChange {
 public:
  struct Row {
    Score* best;   ///< is spoilt
    PointSet men;  ///< the mover's, on the row points
  };

  /// `changes`, if given, has a flag for each row of `target`, and is set for those written.
  SideChange(const Engine& engine, const Matrix& target, std::uint8_t* changes)
      : engine_(engine), target_(target), changes_(changes) {}

  /// Prepares rows of one slab, with `size` of the mover's men on the row points.
  void add(const RowGroup& waiting, int size, std::span<const Row> rows);
  /// Writes all that has been added.
  void flush();

 private:
  struct Write {
    const LaneProgram* program;
    const Score* best;
    std::span<Score> target;
    std::size_t number;
  };

  const Engine& engine_;
  const Matrix& target_;
  std::uint8_t* changes_;
  std::vector<RowSets::Image> images_;
  std::vector<Write> writes_;
  std::vector<Score> turned_;
  std::size_t turnedBytes_ = 0;
};

}  // namespace morris
