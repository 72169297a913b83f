#pragma once

// The sector solver cuts the board in two parts that its symmetries keep apart, and renumbers the
// points so that each part is a range of bits. On the board of Nine Men's Morris:
//
//     bit 23 ......................... 8   7 ............ 0
//         row points: outer, inner ring    lane points: middle ring
//
// The men on the row points pick a row of a table. The men on the lane points pick a byte in that
// row, so one vector instruction moves a man in 16 or 32 positions at once.

#include <bit>
#include <cstdint>
#include <vector>

#include "game/board.h"

namespace morris {

inline constexpr int maxLanePoints = 10;

/// Bit `n` stands for symmetry `n` of a SplitBoard.
using SymmetrySet = std::uint64_t;

/// A board in the solver's numbering.
struct SplitBoard {
  explicit SplitBoard(const Board& board);

  int laneCount = 0;
  int rowCount = 0;
  PointSet lanePoints = 0;
  PointSet rowPoints = 0;
  LineSets lines;
  std::vector<PointSet> neighbours;
  /// At most 64, closed under composition, the identity first. They are all the board has, unless
  /// that is more or leaves no part fit for lanes.
  std::vector<Permutation> symmetries;
  /// From the board's points to bits: the plain renumbering, and then followed by each symmetry.
  std::vector<Permutation> numberings;
  Permutation toPoints{std::vector<Point>()};  ///< undoes the plain renumbering

  PointSet points() const { return lanePoints | rowPoints; }
  SymmetrySet allSymmetries() const { return ~SymmetrySet{0} >> (64 - symmetries.size()); }
  /// Where a man can step from this point, and so where he can have come from.
  PointSet reach(Point point, bool flies) const { return flies ? points() : neighbours[point]; }
  /// How many images there are of something that these symmetries keep.
  std::size_t imagesOf(SymmetrySet keptBy) const {
    return symmetries.size() / std::popcount(keptBy);
  }
  /// Those `among` the symmetries that give the least image of the men.
  SymmetrySet toLeastImage(PointSet men, SymmetrySet among) const;
  /// How many sets of `count` points within `part` differ by more than a symmetry.
  std::uint64_t classes(PointSet part, int count) const;
};

}  // namespace morris
