#include "solve/sector/pass.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "solve/sector/captures.h"
#include "solve/sector/side_change.h"
#include "solve/sector/stale_rows.h"

namespace morris {
namespace {

/// Rows are worked out in batches that fit in the cache. A batch's moves are sorted by their
/// program, so that the inner loops repeat alike and the processor predicts their branches.
constexpr std::size_t batchBytes = 64 << 10;
constexpr std::size_t maxBatchRows = 512;

using Batch = std::span<const PlannedRow>;

/// Works through groups of the waiting side's men: one thread's share of a pass.
class GroupWorker {
 public:
  GroupWorker(Engine& engine, const Pass& pass, const MovePlan& plan, const Shape& before,
              const Shape& after)
      : engine_(engine),
        pass_(pass),
        plan_(plan),
        before_(before),
        after_(after),
        stale_(engine, plan, before),
        sideChange_(engine, *pass.target, pass.targetChanges),
        linksByMove_(plan.laneMoveCount()) {}

  std::uint64_t rowsDone() const { return rowsDone_; }
  void flush() { sideChange_.flush(); }

  void run(const RowGroup& waiting) {
    group_ = &waiting;
    if (!stale_.start(waiting, pass_.quietChanges)) return;
    if (pass_.triesCaptures) captures_.start(engine_, after_, pass_.reduced, waiting);
    prefetchSlab(0);
    for (size_ = 0; size_ <= pass_.sector.mover; ++size_) {
      prefetchSlab(size_ + 1);
      const Shape::Slab& slab = before_.slab(waiting.size, size_);
      if (slab.rows == 0) continue;
      const std::size_t batchRows = std::min(batchBytes / slab.width, maxBatchRows);
      for (Batch left = stale_.rows(size_); !left.empty();) {
        const Batch batch = left.first(std::min(batchRows, left.size()));
        left = left.subspan(batch.size());
        solveBatch(batch, left.first(std::min(batchRows, left.size())));
      }
    }
  }

 private:
  /// Memory streams far faster in order than it answers the order in which moves read it.
  [[gnu::always_inline]] void prefetchSlab(int size) const {
    if (pass_.quiet == nullptr || !stale_.isDense()) return;
    const Shape::Slab& slab = after_.slab(group_->size, size);
    Rows<Score>{.start = pass_.quiet->rows(*group_, size).start, .width = slab.rows * slab.width}
        .prefetch(0);
  }

  [[gnu::always_inline]] void prefetchSources() const {
    for (const std::uint32_t laneMove : usedMoves_) {
      const Rows<Score> rows = pass_.quiet->rows(*group_, size_ + plan_.growth(laneMove));
      for (const RowLink link : linksByMove_[laneMove]) rows.prefetch(link.from);
    }
  }

  void solveBatch(Batch batch, Batch next) {
    const Rows<Score> best = {.start = best_.data(),
                              .width = before_.slab(group_->size, size_).width};
    if (pass_.seeds != nullptr) {
      const Rows<Score> seeds = pass_.seeds->rows(*group_, size_);
      for (const PlannedRow& entry : batch) seeds.prefetch<true>(entry.row);
    }
    linkMoves(batch);
    for (const PlannedRow& entry : next) entry.prefetchSteps();
    if (!stale_.isDense()) prefetchSources();
    startScores(batch, best);
    tryMoves(best);
    if (pass_.writesSeeds) {
      storeSeeds(batch, best);
    } else {
      sideChange_.add(*group_, size_, changedRows(batch, best));
      if (pass_.target != pass_.quiet) flush();
    }
    rowsDone_ += batch.size();
  }

  void linkMoves(Batch batch) {
    const RowGroup group = *group_;  // a copy, which the stores below cannot alias
    for (const auto [step, index] : stale_.openSteps(batch)) {
      std::vector<RowLink>& links = linksByMove_[step.laneMove];
      if (links.empty()) usedMoves_.push_back(step.laneMove);
      links.push_back(
          {.to = static_cast<std::uint32_t>(index), .from = engine_.sets.rowOf(group, step.after)});
    }
  }

  void startScores(Batch batch, Rows<Score> best) const {
    if (pass_.seeds == nullptr) {
      std::fill(best[0], best[batch.size()], 0);
      return;
    }
    const Rows<Score> seeds = pass_.seeds->rows(*group_, size_);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      std::memcpy(best[index], seeds[batch[index].row], best.width);
    }
  }

  void tryMoves(Rows<Score> best) {
    const MovePlan::Programs* programs =
        plan_.programs(pass_.sector.waiting - group_->size, pass_.sector.mover - size_);
    for (const std::uint32_t laneMove : usedMoves_) {
      const auto& [quiet, closing] = programs[laneMove];
      std::vector<RowLink>& links = linksByMove_[laneMove];
      const int size = size_ + plan_.growth(laneMove);
      if (pass_.quiet != nullptr && !quiet.empty()) {
        engine_.kernels.raise(quiet, best, pass_.quiet->rows<const Score>(*group_, size), links);
      }
      if (pass_.triesCaptures && !closing.empty()) {
        engine_.kernels.raise(closing, best, captures_.rows(size, links), links);
      }
      links.clear();
    }
    usedMoves_.clear();
  }

  void storeSeeds(Batch batch, Rows<Score> best) const {
    const Rows<Score> seeds = pass_.target->rows(*group_, size_);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      std::memcpy(seeds[batch[index].row], best[index], best.width);
    }
  }

  /// Those that differ from the last pass's.
  std::span<const SideChange::Row> changedRows(Batch batch, Rows<Score> best) {
    std::size_t count = 0;
    const std::size_t firstRow = before_.slab(group_->size, size_).number(*group_, 0);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      changed_[count] = {.best = best[index], .men = batch[index].men};
      bool hasChanged = true;
      if (pass_.certainties != nullptr) {
        const std::uint32_t now = engine_.kernels.certainty({best[index], best.width});
        hasChanged = std::exchange(pass_.certainties[firstRow + batch[index].row], now) != now;
      }
      count += hasChanged ? 1 : 0;
    }
    return std::span(changed_).first(count);
  }

  alignas(cacheLine) std::array<Score, batchBytes> best_{};
  std::array<SideChange::Row, maxBatchRows> changed_{};
  Engine& engine_;
  const Pass& pass_;
  const MovePlan& plan_;
  const Shape& before_;  ///< of the sector, with the waiting side first
  const Shape& after_;   ///< of the positions after a move, before any capture
  const RowGroup* group_ = nullptr;
  int size_ = 0;  ///< the mover's men on the row points, in the batch
  StaleRows stale_;
  Captures captures_;
  SideChange sideChange_;
  std::vector<std::vector<RowLink>> linksByMove_;
  std::vector<std::uint32_t> usedMoves_;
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

  // A table that is its own target is written between slices of the groups, while no thread reads
  // it. Later slices see what earlier ones found, which halves the number of passes.
  const std::vector<const RowGroup*> groups = before.groups(engine.sets);
  const std::size_t perThread = 48;
  const std::size_t slice = pass.target == pass.quiet
                                ? perThread * tbb::this_task_arena::max_concurrency()
                                : groups.size();
  for (std::size_t start = 0; start < groups.size(); start += slice) {
    engine.forEachGroup(std::span(groups).subspan(start, std::min(slice, groups.size() - start)),
                        [&](const RowGroup& group) { workers.local().run(group); });
    tbb::parallel_for_each(workers, [](GroupWorker& worker) { worker.flush(); });
  }
  std::uint64_t rows = 0;
  for (const GroupWorker& worker : workers) rows += worker.rowsDone();
  return rows;
}

}  // namespace morris
