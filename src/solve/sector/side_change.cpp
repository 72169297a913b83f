#include "solve/sector/side_change.h"

#include <algorithm>

namespace morris {

void SideChange::add(const RowGroup& waiting, int size, std::span<const Row> rows) {
  const RowSets& sets = engine_.sets;
  images_.clear();
  for (const Row& row : rows) images_.push_back(sets.imageOf(size, row.men));
  for (const RowSets::Image& image : images_) __builtin_prefetch(image.group);

  const Shape& shape = target_.shape;
  const Shape::Slab& slab = shape.slab(size, waiting.size);
  const LaneProgram* turns = engine_.turns(shape.second() - waiting.size, shape.first() - size);
  const std::size_t first = writes_.size();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    Score* best = rows[index].best;
    engine_.kernels.passBack({best, slab.width}, engine_.rules.blockedDraws() ? drawScore : 0);
    // Where the mover's men are symmetric, the row has twins, and each gets its image.
    const auto [mover, symmetries] = images_[index];
    for (SymmetrySet left = symmetries; left != 0; left &= left - 1) {
      const int symmetry = std::countr_zero(left);
      const std::uint32_t row =
          sets.rowOf(*mover, engine_.board.symmetries[symmetry].ofSet(waiting.men));
      writes_.push_back({.program = &turns[symmetry],
                         .best = best,
                         .target = {target_.bytes + slab.offset(*mover, row), slab.width},
                         .number = slab.number(*mover, row)});
    }
  }

  const auto added = std::span(writes_).subspan(first);
  const std::size_t end = turnedBytes_ + added.size() * slab.width;
  if (turned_.size() < end) turned_.resize(2 * end);
  std::fill(turned_.begin() + turnedBytes_, turned_.begin() + end, 0);
  for (const Write& write : added) __builtin_prefetch(write.target.data());
  for (const Write& write : added) {
    Rows<Score>{.start = write.target.data(), .width = slab.width}.prefetch(0);
    const RowLink link = {};
    engine_.kernels.raise(*write.program, {.start = &turned_[turnedBytes_], .width = 0},
                          {.start = write.best, .width = 0}, {&link, 1});
    turnedBytes_ += slab.width;
  }
}

void SideChange::flush() {
  const Score* next = turned_.data();
  for (const Write& write : writes_) {
    std::copy_n(next, write.target.size(), write.target.data());
    next += write.target.size();
  }
  if (changes_ != nullptr) {
    for (const Write& write : writes_) changes_[write.number] = 1;
  }
  writes_.clear();
  turnedBytes_ = 0;
}

}  // namespace morris
