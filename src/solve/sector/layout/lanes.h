#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "solve/sector/layout/split_board.h"

namespace morris {

/// Ten lane points hold at most 4,200 arrangements of given numbers of men.
inline constexpr int maxRowBytes = 4224;

/// The two sides' men on the lane points.
struct Lane {
  PointSet first;
  PointSet second;
};

/// What a processor's shuffle does: each `window` bytes of a vector pick from as many of a source.
struct VectorShape {
  int bytes;
  int window;
};

/// The order of the bytes in a row, for each two numbers of men on the lane points.
class Lanes {
 public:
  /// Rows are padded to whole vectors.
  Lanes(const SplitBoard& board, VectorShape vector);

  VectorShape vector() const { return vector_; }
  /// Empty if the men do not fit.
  const std::vector<Lane>& of(int first, int second) const {
    const bool fit = first >= 0 && second >= 0 && first + second <= maxLanePoints;
    return fit ? lists_[first][second] : none_;
  }
  /// The length of a row, with its padding.
  int width(int first, int second) const {
    return static_cast<int>(of(first, second).size() + vector_.bytes - 1) & -vector_.bytes;
  }
  int indexOf(PointSet first, PointSet second) const {
    assert((first & second) == 0 && (first | second) < ternary_.size());
    return indexOfCode(code(first, second));
  }

  /// The lane as a number in base three, to which each man adds his own part.
  int code(PointSet first, PointSet second) const { return ternary_[first] + 2 * ternary_[second]; }
  int indexOfCode(int laneCode) const { return indexes_[laneCode]; }

 private:
  VectorShape vector_;
  std::array<std::array<std::vector<Lane>, maxLanePoints + 1>, maxLanePoints + 1> lists_;
  std::vector<Lane> none_;
  std::vector<int> ternary_;
  std::vector<std::uint16_t> indexes_;
};

}  // namespace morris
