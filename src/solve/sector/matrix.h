#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solve/sector/kernels.h"
#include "solve/sector/lanes.h"
#include "solve/sector/row_sets.h"

namespace morris {

/// Where a table of `first` men against `second` men keeps each byte:
///
///     group   the first side's men on the row points, up to symmetry
///       slab    how many of the second side's men are on the row points
///         row     which ones
///           lane    both sides' men on the lane points
///
/// A solved table has the mover first. Its bytes are scores for the side that has just moved, so
/// the best move is a plain maximum; the padding of a row is 0. A move leaves the waiting men
/// alone, so all the rows that it can lead to are in one group, which fits in the cache.
class Shape {
 public:
  struct Slab {
    std::size_t start = 0;     ///< of the slab in the first group of its size
    std::size_t firstRow = 0;  ///< the same, counted in rows
    std::size_t groupBytes = 0;
    std::size_t groupRows = 0;
    std::uint32_t rows = 0;  ///< 0 if the men do not fit
    std::size_t width = 0;

    std::size_t offset(const RowGroup& group, std::uint32_t row) const {
      return start + group.index * groupBytes + row * width;
    }
    std::size_t number(const RowGroup& group, std::uint32_t row) const {
      return firstRow + group.index * groupRows + row;
    }
  };

  Shape(const SplitBoard& board, const Lanes& lanes, int first, int second);

  int first() const { return first_; }
  int second() const { return second_; }
  std::size_t bytes() const { return bytes_; }
  std::size_t rows() const { return rows_; }

  /// By the two sides' numbers of men on the row points; `second` may be one too many.
  const Slab& slab(int first, int second) const { return slabs_[first * (second_ + 2) + second]; }

  /// Those that have any rows.
  std::vector<const RowGroup*> groups(const RowSets& sets) const;

 private:
  int first_;
  int second_;
  std::vector<Slab> slabs_;
  std::size_t bytes_ = 0;
  std::size_t rows_ = 0;
};

/// A table in memory that it does not own.
struct Matrix {
  Shape shape;
  Score* bytes;

  std::span<Score> bytesOf(const RowGroup& group) const {
    const Shape::Slab& slab = shape.slab(group.size, 0);
    return {bytes + slab.offset(group, 0), slab.groupBytes};
  }

  /// The group's slab with `size` of the second side's men on the row points.
  template <class Byte = Score>
  Rows<Byte> rows(const RowGroup& group, int size) const {
    const Shape::Slab& slab = shape.slab(group.size, size);
    return {.start = bytes + slab.offset(group, 0), .width = slab.width};
  }
};

}  // namespace morris
