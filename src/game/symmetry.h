#pragma once

#include <algorithm>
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

/// The one of these symmetries under which `imageUnder` gives the least image.
template <class Symmetries, class Image>
const Permutation& leastBy(const Symmetries& symmetries, Image imageUnder) {
  const Permutation& first = symmetries.front();
  const Permutation* best = &first;
  auto least = imageUnder(first);
  for (const Permutation& symmetry : symmetries) {
    const auto image = imageUnder(symmetry);
    best = image < least ? &symmetry : best;
    least = std::min(least, image);
  }
  return *best;
}

/// The set that stands for all the images of `men`.
inline PointSet leastImage(const std::vector<Permutation>& symmetries, PointSet men) {
  return leastBy(symmetries, [men](const Permutation& its) { return its.ofSet(men); }).ofSet(men);
}

/// The sets of so many points that are their own least image, sorted.
std::vector<PointSet> leastSets(const std::vector<Permutation>& symmetries, int men);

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
