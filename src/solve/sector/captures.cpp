#include "solve/sector/captures.h"

#include <algorithm>
#include <utility>

#include "game/moves.h"

namespace morris {
namespace {

constexpr auto winningRow = [] {
  std::array<Score, maxRowBytes> row{};
  row.fill(instantWinScore);
  return row;
}();

}  // namespace

void Captures::start(Engine& engine, const Shape& after, const Matrix* reduced,
                     const RowGroup& victims) {
  engine_ = &engine;
  after_ = &after;
  reduced_ = reduced;
  victims_ = &victims;
  if (reduced == nullptr) return;
  const Shape::Slab& slab = after.slab(victims.size, 0);
  rows_.resize(std::max(rows_.size(), slab.groupBytes / vectorBytes));
  isKnown_.assign(slab.groupRows, 0);
  findSources(engine);
}

void Captures::findSources(Engine& engine) {
  const SplitBoard& board = engine.board;
  const int onLanes = after_->first() - victims_->size;
  const Permutation& toBits = board.numberings.front();
  std::vector<PointSet> removable;
  forEachSubset(board.lanePoints, onLanes, [&](PointSet men) {
    const PointSet onBoard = board.toPoints.ofSet(men | victims_->men);
    removable.push_back(toBits.ofSet(removableMen(engine.rules, onBoard)));
  });

  sources_.clear();
  std::vector<PointSet> part(removable.size());
  if (onLanes > 0) {
    std::ranges::transform(removable, part.begin(),
                           [&](PointSet men) { return men & board.lanePoints; });
    sources_.push_back({.group = victims_,
                        .symmetry = board.symmetries.data(),
                        .programs = &engine.laneRemovals(onLanes, part)});
  }
  for (const Point man : PointsOf(victims_->men)) {
    std::ranges::transform(removable, part.begin(), [&](PointSet men) { return men >> man & 1; });
    const auto [group, reachedBy] =
        engine.sets.imageOf(victims_->size - 1, victims_->men ^ only(man));
    const int symmetry = std::countr_zero(reachedBy);
    sources_.push_back({.group = group,
                        .symmetry = &board.symmetries[symmetry],
                        .programs = &engine.rowRemovals(onLanes, part, symmetry)});
  }
}

const Score* Captures::row(int size, PointSet men, std::uint32_t row) {
  if (reduced_ == nullptr) return winningRow.data();
  const Shape::Slab& slab = after_->slab(victims_->size, size);
  const Shape::Slab& firstSlab = after_->slab(victims_->size, 0);
  Score* scores =
      rows_.front().data() + (slab.start - firstSlab.start) + std::size_t{row} * slab.width;
  if (std::exchange(isKnown_[slab.firstRow - firstSlab.firstRow + row], 1) != 0) return scores;

  std::array<RowSource, maxPoints + 1> rows;
  std::size_t count = 0;
  for (const Source& source : sources_) {
    const LaneProgram& program = (*source.programs)[after_->second() - size];
    if (program.empty()) continue;
    const std::uint32_t image = engine_->sets.rowOf(*source.group, source.symmetry->ofSet(men));
    const std::size_t offset =
        reduced_->shape.slab(source.group->size, size).offset(*source.group, image);
    rows[count++] = {.program = &program, .row = reduced_->bytes + offset};
  }
  engine_->kernels.maximum(scores, slab.width, zeroRow.data(), std::span(rows).first(count));
  return scores;
}

}  // namespace morris
