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

Rows<const Score> Captures::rows(int size, std::span<const RowLink> links) {
  if (reduced_ == nullptr) return {.start = winningRow.data(), .width = 0};
  const RowSets& sets = engine_->sets;
  const Shape::Slab& slab = after_->slab(victims_->size, size);
  const Shape::Slab& firstSlab = after_->slab(victims_->size, 0);
  const Rows<Score> best = {.start = rows_.front().data() + (slab.start - firstSlab.start),
                            .width = slab.width};
  std::uint8_t* isKnown = &isKnown_[slab.firstRow - firstSlab.firstRow];

  links_.resize(links.size());
  std::size_t count = 0;
  for (const RowLink link : links) {
    links_[count].to = link.from;
    count += 1 - std::exchange(isKnown[link.from], 1);
  }
  links_.resize(count);
  men_.clear();
  for (const RowLink link : links_) {
    men_.push_back(sets.setAt(*victims_, size, link.to));
    std::fill_n(best[link.to], best.width, 0);
  }
  for (const Source& source : sources_) {
    const LaneProgram& program = (*source.programs)[after_->second() - size];
    if (program.empty() || count == 0) continue;
    for (std::size_t link = 0; link < count; ++link) {
      links_[link].from = sets.rowOf(*source.group, source.symmetry->ofSet(men_[link]));
    }
    engine_->kernels.raise(program, best, reduced_->rows<const Score>(*source.group, size), links_);
  }
  return {.start = best.start, .width = best.width};
}

}  // namespace morris
