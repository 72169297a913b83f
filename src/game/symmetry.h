#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "game/points.h"

namespace morris {

/// A permutation of a board's points.
class Permutation {
 public:
  /// Point `n` goes to `images[n]`.
  explicit Permutation(std::vector<Point> images);

  const std::vector<Point>& images() const { return images_; }
  Point ofPoint(Point point) const { return point == noPoint ? noPoint : images_[point]; }
  PointSet ofSet(PointSet set) const {
    return byByte_[0][set & 255] | byByte_[1][set >> 8 & 255] | byByte_[2][set >> 16 & 255] |
           byByte_[3][set >> 24];
  }
  Permutation inverse() const;

 private:
  std::vector<Point> images_;
  std::array<std::array<PointSet, 256>, 4> byByte_{};
};

/// A board of loose, equal parts can have billions of symmetries. Past this many, only those that
/// leave its first few points in place are used, which changes no value.
inline constexpr std::size_t maxSymmetries = 2000;

struct SymmetryGroup {
  std::vector<Permutation> members;  ///< the identity first
  bool isComplete = true;            ///< false if the board has more than maxSymmetries
};

/// The permutations that keep these lines, and the joins given as each point's neighbours.
SymmetryGroup findSymmetries(const std::vector<PointSet>& lines,
                             const std::vector<PointSet>& neighbours);

}  // namespace morris
