#include "solve/sector/pass.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cstring>

#include "solve/sector/captures.h"

namespace morris {
namespace {

constexpr int cacheLine = 64;

/// Works through groups of the waiting side's men, one thread's share of a pass.
class GroupWorker {
 public:
  GroupWorker(Engine& engine, const Pass& pass, const MovePlan& plan, const Shape& before,
              const Shape& after)
      : engine_(engine),
        sets_(engine.sets),
        pass_(pass),
        plan_(plan),
        before_(before),
        after_(after) {}

  std::uint64_t rowsDone() const { return rowsDone_; }

  void run(const RowGroup& waiting) {
    group_ = &waiting;
    if (pass_.quietChanges != nullptr && !markStaleRows()) return;
    if (pass_.triesCaptures) captures_.start(engine_, after_, pass_.reduced, waiting);
    const std::size_t firstRow = before_.slab(waiting.size, 0).firstRow;
    for (int size = 0; size <= pass_.sector.mover; ++size) {
      const Shape::Slab& slab = before_.slab(waiting.size, size);
      for (std::uint32_t row = 0; row < slab.rows; ++row) {
        if (pass_.quietChanges == nullptr || isStale_[slab.firstRow - firstRow + row] != 0) {
          solveRow(slab, size, row);
        }
      }
    }
  }

 private:
  // Between rows, every move has a move back, so the rows that read a row are those that it reads.
  bool markStaleRows() {
    const Shape::Slab& firstSlab = after_.slab(group_->size, 0);
    std::uint8_t* changes = pass_.quietChanges + firstSlab.number(*group_, 0);
    if (std::memchr(changes, 1, firstSlab.groupRows) == nullptr) return false;
    isStale_.assign(firstSlab.groupRows, 0);
    for (int size = 0; size <= pass_.sector.mover; ++size) {
      const Shape::Slab& slab = after_.slab(group_->size, size);
      for (std::uint32_t row = 0; row < slab.rows; ++row) {
        if (changes[slab.firstRow - firstSlab.firstRow + row] == 0) continue;
        for (const auto& step : plan_.steps(size, sets_.rank(sets_.setAt(*group_, size, row)))) {
          const Shape::Slab& reader = (&slab)[step.growth];
          if ((step.after & group_->men) != 0 || reader.rows == 0) continue;
          isStale_[reader.firstRow - firstSlab.firstRow + sets_.rowOf(*group_, step.after)] = 1;
        }
      }
    }
    std::fill_n(changes, firstSlab.groupRows, 0);
    return true;
  }

  /// Where the waiting men are symmetric, rows have twins, and the least one does the work of all.
  bool hasLesserTwin(PointSet men) const {
    for (SymmetrySet left = group_->keptBy & ~SymmetrySet{1}; left != 0; left &= left - 1) {
      if (engine_.board.symmetries[std::countr_zero(left)].ofSet(men) < men) return true;
    }
    return false;
  }

  std::span<const RowSource> sourcesOf(int size, PointSet men) {
    const MovePlan::Programs* programs =
        plan_.programs(pass_.sector.waiting - group_->size, pass_.sector.mover - size);
    const auto steps = plan_.steps(size, sets_.rank(men));
    sources_.resize(std::max(sources_.size(), 2 * steps.size()));
    RowSource* next = sources_.data();
    for (const MovePlan::Step& step : steps) {
      if ((step.after & group_->men) != 0) continue;
      const auto& [quiet, closing] = programs[step.laneMove];
      const std::uint32_t row = sets_.rowOf(*group_, step.after);
      if (pass_.quiet != nullptr && !quiet.empty()) {
        const Shape::Slab& slab = after_.slab(group_->size, size + step.growth);
        *next++ = {.program = &quiet, .row = pass_.quiet->bytes + slab.offset(*group_, row)};
      }
      if (pass_.triesCaptures && !closing.empty()) {
        *next++ = {.program = &closing, .row = captures_.row(size + step.growth, step.after, row)};
      }
    }
    return {sources_.data(), next};
  }

  /// The target's row for the same men with the sides changed, under `symmetry`.
  std::uint32_t turnedRow(const RowGroup& mover, int symmetry) const {
    return sets_.rowOf(mover, engine_.board.symmetries[symmetry].ofSet(group_->men));
  }

  void solveRow(const Shape::Slab& slab, int size, std::uint32_t row) {
    const PointSet men = sets_.setAt(*group_, size, row);
    if (hasLesserTwin(men)) return;
    ++rowsDone_;
    const Kernels& kernels = engine_.kernels;
    const std::size_t offset = slab.offset(*group_, row);
    if (pass_.writesSeeds) {
      kernels.maximum(pass_.target->bytes + offset, slab.width, zeroRow.data(),
                      sourcesOf(size, men));
      return;
    }

    // The change of sides is the one step that leaves the cache, so ask for its row early.
    const auto [mover, symmetries] = sets_.imageOf(size, men);
    const Shape::Slab& turned = pass_.target->shape.slab(size, group_->size);
    const Score* first = pass_.target->bytes +
                         turned.offset(*mover, turnedRow(*mover, std::countr_zero(symmetries)));
    for (int at = 0; at < slab.width; at += cacheLine) __builtin_prefetch(first + at);

    const Score* start = pass_.seeds != nullptr ? pass_.seeds->bytes + offset : zeroRow.data();
    kernels.maximum(best_.data(), slab.width, start, sourcesOf(size, men));
    kernels.passBack(best_.data(), slab.width, engine_.rules.blockedDraws() ? drawScore : 0);

    const LaneProgram* turns =
        engine_.turns(pass_.sector.waiting - group_->size, pass_.sector.mover - size);
    for (SymmetrySet left = symmetries; left != 0; left &= left - 1) {
      const int symmetry = std::countr_zero(left);
      const RowSource source = {.program = &turns[symmetry], .row = best_.data()};
      kernels.maximum(image_.data(), slab.width, zeroRow.data(), {&source, 1});
      const std::uint32_t target = turnedRow(*mover, symmetry);
      const bool changed = kernels.replace(pass_.target->bytes + turned.offset(*mover, target),
                                           slab.width, image_.data());
      if (changed && pass_.targetChanges != nullptr) {
        pass_.targetChanges[turned.number(*mover, target)] = 1;
      }
    }
  }

  alignas(cacheLine) std::array<Score, maxRowBytes> best_{};
  alignas(cacheLine) std::array<Score, maxRowBytes> image_{};
  Engine& engine_;
  const RowSets& sets_;
  const Pass& pass_;
  const MovePlan& plan_;
  const Shape& before_;  ///< of the sector, with the waiting side first
  const Shape& after_;   ///< of the positions after a move, before any capture
  const RowGroup* group_ = nullptr;
  Captures captures_;
  std::vector<RowSource> sources_;
  std::vector<std::uint8_t> isStale_;
  std::uint64_t rowsDone_ = 0;
};

}  // namespace

std::uint64_t runPass(Engine& engine, const Pass& pass) {
  const MovePlan& plan = engine.plan(pass.sector);
  const Sector next = pass.sector.afterQuietMove();
  const Shape before(engine.board, engine.lanes, pass.sector.waiting, pass.sector.mover);
  const Shape after(engine.board, engine.lanes, next.mover, next.waiting);
  tbb::enumerable_thread_specific<GroupWorker> workers(
      [&] { return GroupWorker(engine, pass, plan, before, after); });
  engine.forEachGroup(before, [&](const RowGroup& group) { workers.local().run(group); });
  std::uint64_t rows = 0;
  for (const GroupWorker& worker : workers) rows += worker.rowsDone();
  return rows;
}

}  // namespace morris
