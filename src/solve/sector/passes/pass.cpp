#include "solve/sector/passes/pass.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "solve/sector/passes/captures.h"
#include "solve/sector/passes/side_change.h"
#include "solve/sector/passes/stale_rows.h"

namespace morris {
namespace {

constexpr std::size_t maxBatchRows = 512;

/// The numbers of some rows of a slab.
using Batch = std::span<const std::uint32_t>;

/// What the threads of a pass share.
struct Sweep {
  const Engine& engine;
  Sector sector;
  Route route;
  const Seeds* seeds;

  const SolvedTable* quiet = route.quiet();
  /// In tables of stretches, no route has both quiet steps and other moves.
  bool endsStretches =
      engine.tables.holdsStretches() && (route.action == Action::place || quiet == nullptr);
  const MovePlan& plan = engine.programs.plan(engine.rules, sector, route.action, engine.threads);
  /// Of the sector, and of the positions after a move but before any capture: waiting men first.
  Shape before{engine.layout.board, engine.layout.lanes, sector.waiting, sector.mover};
  Shape after{engine.layout.board, engine.layout.lanes, sector.waiting,
              sector.after(route.action).waiting};
};

/// Works through groups of the waiting side's men: one thread's share of a pass.
template <class Pass>
class GroupWorker {
  static constexpr bool isCycle = std::is_same_v<Pass, CyclePass>;

 public:
  GroupWorker(const Pass& pass, const Sweep& sweep, int thread) : pass_(pass), sweep_(sweep) {
    if constexpr (isCycle) {
      sideChange_.emplace(engine_, pass.side.table, pass.side.changedRows,
                          pass.listsChanges ? &pass.side.changes[thread] : nullptr);
    } else if constexpr (std::is_same_v<Pass, SinglePass>) {
      sideChange_.emplace(engine_, pass.target);
    }
  }

  std::uint64_t rowsChanged() const { return rowsChanged_; }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only a seed pass has none
  SideChange& sideChange() { return *sideChange_; }

  void run(const RowGroup& waiting) {
    group_ = &waiting;
    if constexpr (isCycle) {
      if (!stale_.start(waiting, pass_.other.changedRows)) return;
    } else {
      stale_.start(waiting);
    }
    steps_.start(waiting);
    for (Captures& captures : captures_) captures.start(waiting);
    prefetchSlab(0);
    for (onRows_ = 0; onRows_ <= sweep_.sector.mover; ++onRows_) {
      prefetchSlab(onRows_ + 1);
      const Shape::Slab& slab = sweep_.before.slab(waiting.onRows, onRows_);
      if (slab.rows == 0) continue;
      const std::size_t batchRows = std::min(batchBytes / slab.width, maxBatchRows);
      for (Batch left = stale_.rows(onRows_); !left.empty();) {
        const Batch batch = left.first(std::min(batchRows, left.size()));
        left = left.subspan(batch.size());
        solveBatch(batch, slab.width, left.first(std::min(batchRows, left.size())));
      }
    }
  }

 private:
  /// Memory streams far faster in order than it answers the order in which moves read it.
  [[gnu::always_inline]] void prefetchSlab(int onRows) const {
    if (sweep_.quiet == nullptr || !stale_.isDense()) return;
    const std::span<Score> slab = sweep_.quiet->rows(*group_, onRows).bytes();
    prefetch(slab.data(), slab.size());
  }

  void solveBatch(Batch batch, std::uint32_t width, Batch next) {
    const Rows<Score> best = {best_.data(), width, static_cast<std::uint32_t>(batch.size())};
    assert(best.bytes().size() <= best_.size());
    const std::span<RowLink> links = std::span(links_).first(batch.size());
    if (sweep_.seeds != nullptr) {
      for (std::uint32_t at = 0; at < batch.size(); ++at) links[at] = {.to = at, .from = batch[at]};
      const auto seeds = sweep_.seeds->rows<const Score>(*group_, onRows_);
      engine_.kernels.copy(best, seeds, links);
      for (const std::uint32_t row : next) prefetch(seeds[row], width);
    } else {
      std::ranges::fill(best.bytes(), 0);
    }
    tryMoves(batch, best);
    if (sweep_.endsStretches) engine_.kernels.settle(best);
    for (std::uint32_t at = 0; at < batch.size(); ++at) links[at] = {.to = batch[at], .from = at};
    store(pass_, best, links);
  }

  void tryMoves(Batch batch, Rows<Score> best) {
    const MovePlan::Programs* programs =
        plan_.programs(sweep_.sector.waiting - group_->onRows, sweep_.sector.mover - onRows_);
    steps_.forEachLaneMove(onRows_, batch, [&](std::uint32_t laneMove, RowLinks links) {
      const LaneProgram& quiet = programs[laneMove][0];
      const int onRows = onRows_ + plan_.growth(laneMove);
      if (sweep_.quiet != nullptr && !quiet.empty()) {
        engine_.kernels.raise(quiet, best, sweep_.quiet->rows<const Score>(*group_, onRows), links);
      }
      for (std::size_t at = 0; at < captures_.size(); ++at) {
        const LaneProgram& closing = programs[laneMove][at + 1];
        if (!captures_[at].leadAnywhere() || closing.empty()) continue;
        engine_.kernels.raise(closing, best, captures_[at].rows(onRows), links);
      }
    });
  }

  // `links` lead from each row of `best` to its place in the slab.

  void store(const SeedPass& pass, Rows<Score> best, RowLinks links) const {
    engine_.kernels.copy(pass.target.rows(*group_, onRows_), best.toRead(), links);
  }

  void store(const SinglePass& /*pass*/, Rows<Score> best, RowLinks links) {
    sideChange().add(*group_, onRows_, best, links);
  }

  /// Only the rows that differ from the last pass's.
  void store(const CyclePass& pass, Rows<Score> best, std::span<RowLink> links) {
    const auto last = std::span(pass.side.certainties)
                          .subspan(sweep_.before.slab(group_->onRows, onRows_).firstRowIn(*group_));
    engine_.kernels.certainties(best.toRead(), certainties_.data());
    std::size_t count = 0;
    for (const RowLink link : links) {
      links[count] = link;
      const std::int32_t now = certainties_[link.from];
      assert(link.to < last.size() && now >= last[link.to]);
      count += std::exchange(last[link.to], now) != now ? 1 : 0;
    }
    const RowLinks changed = links.first(count);
    engine_.kernels.copyWins(pass.side.seeds.rows(*group_, onRows_), best.toRead(), changed);
    sideChange().add(*group_, onRows_, best, changed);
    rowsChanged_ += count;
  }

  alignas(cacheLine) std::array<Score, batchBytes> best_;
  std::array<RowLink, maxBatchRows> links_;
  std::array<std::int32_t, maxBatchRows> certainties_;
  const Pass& pass_;
  const Sweep& sweep_;
  const Engine& engine_ = sweep_.engine;
  const MovePlan& plan_ = sweep_.plan;
  const RowGroup* group_ = nullptr;
  int onRows_ = 0;  ///< the mover's men on the row points, in the batch
  StaleRows stale_{engine_.layout, plan_, sweep_.before};
  StepFinder steps_{engine_.layout, plan_};
  std::array<Captures, 2> captures_{{{engine_, sweep_.sector, sweep_.after, sweep_.route, 1},
                                     {engine_, sweep_.sector, sweep_.after, sweep_.route, 2}}};
  std::optional<SideChange> sideChange_;
  std::uint64_t rowsChanged_ = 0;
};

// A table that leads to itself is worked through in slices of its groups. What is to be written
// into the slice waits until no thread reads it. Later slices see what earlier ones found, which
// halves the number of passes.
template <class Pass>
std::uint64_t run(const Pass& pass, const Sweep& sweep, bool isInSlices = false) {
  for ([[maybe_unused]] int taken = 0; const SolvedTable* table : sweep.route.tables) {
    if (table != nullptr) assert(table->sector == sweep.sector.after(sweep.route.action, taken));
    ++taken;
  }
  const Threads& threads = sweep.engine.threads;
  std::deque<GroupWorker<Pass>> workers;
  for (int thread = 0; thread < Threads::count(); ++thread)
    workers.emplace_back(pass, sweep, thread);
  const std::vector<const RowGroup*> groups = sweep.before.groups(sweep.engine.layout.sets);
  const std::size_t sliceSize = isInSlices ? 24 * workers.size() : groups.size();
  for (std::span left = groups; !left.empty();) {
    const auto slice = left.first(std::min(sliceSize, left.size()));
    left = left.subspan(slice.size());
    for (GroupWorker<Pass>& worker : workers) {
      if (isInSlices) worker.sideChange().holdBack(slice.front()->number, slice.back()->number);
    }
    threads.forEach(slice.size(),
                    [&](std::size_t item, int thread) { workers[thread].run(*slice[item]); });
    if (!isInSlices) continue;
    threads.forEach(workers.size(),
                    [&](std::size_t item, int /*thread*/) { workers[item].sideChange().flush(); });
  }
  std::uint64_t rows = 0;
  for (const GroupWorker<Pass>& worker : workers) rows += worker.rowsChanged();
  return rows;
}

}  // namespace

void runPass(const Engine& engine, const SinglePass& pass) {
  run(pass, {engine, pass.target.sector, pass.route, pass.seeds});
}

void runPass(const Engine& engine, const SeedPass& pass) {
  run(pass, {engine, pass.target.sector, pass.route, pass.seeds});
}

std::uint64_t runPass(const Engine& engine, const CyclePass& pass) {
  const Route steps = {.tables = {&pass.other.table}, .triesCaptures = false};
  return run(pass, {engine, pass.side.table.sector, steps, &pass.side.seeds},
             &pass.side == &pass.other);
}

}  // namespace morris
