#include "solve/sector/passes/pass.h"

#include <algorithm>
#include <atomic>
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
  /// Whether the pass must tell what the move limit spoils. Every move then ends its stretch.
  bool tellsSpoilt = false;

  /// No game of so many plies after the move is spoilt.
  int unspoiltPlies =
      std::max(pliesWithinLimit(engine.rules, sector, 0) - 1, engine.rules.lastLimit().value_or(0));
  const SolvedTable* quiet = route.quiet();
  const MovePlan& plan = engine.programs.plan(engine.rules, sector, route.action, engine.threads);
  /// Of the sector, and of the positions after a move but before any capture: waiting men first.
  Shape before{engine.layout.board, engine.layout.lanes, sector.waiting, sector.mover};
  Shape after{engine.layout.board, engine.layout.lanes, sector.waiting,
              engine.after(sector, route.action).waiting};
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
    if (!stale_.start(waiting, changesRead())) return;
    steps_.start(waiting);
    for (Captures& captures : captures_) captures.start(waiting);
    fetchSlab(sweep_.quiet, 0);
    for (onRows_ = 0; onRows_ <= sweep_.sector.mover; ++onRows_) {
      fetchSlab(sweep_.quiet, onRows_ + 1);
      fetchSlab(sweep_.seeds, onRows_);
      const Shape::Slab& slab = sweep_.before.slab(waiting.onRows, onRows_);
      if (slab.rows == 0) continue;
      const std::size_t batchRows = std::min(batchBytes / slab.width, maxBatchRows);
      for (Batch left = stale_.rows(onRows_); !left.empty();) {
        const Batch batch = left.first(std::min(batchRows, left.size()));
        left = left.subspan(batch.size());
        solveBatch(batch, slab.width);
      }
    }
    std::atomic_thread_fence(std::memory_order_seq_cst);  // see Kernels::stream
  }

 private:
  /// None if every row is to be worked out.
  std::span<std::uint8_t> changesRead() const {
    if constexpr (isCycle) {
      if (!pass_.isFirst) return pass_.other.changedRows;
    }
    return {};
  }

  /// Memory streams far faster in order than it answers the order in which moves read it.
  void fetchSlab(const Matrix* table, int onRows) const {
    if (table != nullptr && onRows <= table->shape.second() && stale_.isDense())
      readIntoCache(table->rows(*group_, onRows).bytes());
  }

  void solveBatch(Batch batch, std::uint32_t width) {
    const Rows<Score> best = startRows(batch, width, best_);
    if (sweep_.quiet != nullptr || sweep_.route.triesCaptures) {
      tryMoves(batch, best);
    } else if (isCycle && !engine_.goesForward()) {
      assumeDraws(best);
    }
    const std::span<RowLink> links = std::span(links_).first(batch.size());
    if constexpr (!isCycle) tryLongRowsAgain(batch, best);
    for (std::uint32_t at = 0; at < batch.size(); ++at) links[at] = {.to = batch[at], .from = at};
    store(pass_, best, links);
  }

  /// With their seeds, or with no move.
  Rows<Score> startRows(Batch batch, std::uint32_t width, std::span<Score> room) {
    const Rows<Score> rows = {room.data(), width, static_cast<std::uint32_t>(batch.size())};
    assert(rows.bytes().size() <= room.size());
    if (sweep_.seeds == nullptr) {
      std::ranges::fill(rows.bytes(), 0);
      return rows;
    }
    for (std::uint32_t at = 0; at < rows.count; ++at) links_[at] = {.to = at, .from = batch[at]};
    engine_.kernels.copy(rows, sweep_.seeds->rows<const Score>(*group_, onRows_),
                         std::span(links_).first(rows.count));
    return rows;
  }

  /// Calls `visit(program, captures, onRows, links)` for each step of the batch, where `captures`
  /// is null for the moves that take nothing, and `onRows` names the slab that they lead to.
  template <class Visit>
  void forEachStep(Batch batch, Visit visit) {
    const MovePlan::Programs* programs =
        plan_.programs(sweep_.sector.waiting - group_->onRows, sweep_.sector.mover - onRows_);
    steps_.forEachLaneMove(onRows_, batch, [&](std::uint32_t laneMove, RowLinks links) {
      const int onRows = onRows_ + plan_.growth(laneMove);
      const LaneProgram& quiet = programs[laneMove][sweep_.route.earned];
      if (sweep_.quiet != nullptr && !quiet.empty()) visit(quiet, nullptr, onRows, links);
      for (std::size_t at = 0; at < captures_.size(); ++at) {
        const LaneProgram& closing = programs[laneMove][at + 1];
        if (captures_[at].leadAnywhere() && !closing.empty())
          visit(closing, &captures_[at], onRows, links);
      }
    });
  }

  void tryMoves(Batch batch, Rows<Score> best) {
    forEachStep(
        batch, [&](const LaneProgram& program, Captures* captures, int onRows, RowLinks links) {
          const Rows<const Score> source = captures != nullptr
                                               ? captures->rows(onRows)
                                               : sweep_.quiet->rows<const Score>(*group_, onRows);
          engine_.kernels.raise(program, best, source, links);
        });
  }

  void assumeDraws(Rows<Score> best) const {
    const std::size_t lanes =
        engine_.layout.lanes
            .of(sweep_.sector.waiting - group_->onRows, sweep_.sector.mover - onRows_)
            .size();
    for (std::uint32_t row = 0; row < best.count; ++row) {
      for (Score& score : std::span(best[row], lanes)) score = std::max(score, drawScore);
    }
  }

  // Only a game that is longer than the move limit can be spoilt by it. So the few rows that have
  // one are worked out a second time, with a draw for each spoilt position that they lead to.
  void tryLongRowsAgain(Batch batch, Rows<Score> best) {
    underLimit_.count = 0;
    if (!sweep_.tellsSpoilt) return;
    const auto places = std::span(longPlaces_)
                            .first(engine_.kernels.rowsLongerThan(
                                best.toRead(), sweep_.unspoiltPlies, longPlaces_.data()));
    if (places.empty()) return;
    const auto rows = std::span(longRows_).first(places.size());
    for (std::size_t at = 0; at < rows.size(); ++at) rows[at] = batch[places[at]];
    underLimit_ = startRows(rows, best.width, underLimitBytes_);
    forEachStep(
        rows, [&](const LaneProgram& program, Captures* captures, int onRows, RowLinks links) {
          ownLinks_.assign(links.begin(), links.end());
          const Rows<const Score> source =
              captures != nullptr
                  ? captures->unspoiltRows(onRows, ownLinks_)
                  : unspoilt_.of(*sweep_.quiet, sweep_.quiet->rows<const Score>(*group_, onRows),
                                 ownLinks_);
          engine_.kernels.raise(program, underLimit_, source, ownLinks_);
        });
  }

  /// From each row of `underLimit_` to one of `targets`.
  RowLinks linksOfLongRows(std::span<const std::uint32_t> targets) {
    ownLinks_.clear();
    for (std::uint32_t at = 0; at < underLimit_.count; ++at)
      ownLinks_.push_back({.to = targets[at], .from = at});
    return ownLinks_;
  }

  // `links` lead from each row of `best` to its place in the slab.

  void store(const SeedPass& pass, Rows<Score> best, RowLinks links) {
    const auto storeIn = [&](const Matrix& seeds) {
      const Rows<Score> slab = seeds.rows(*group_, onRows_);
      pass.isFirst ? engine_.kernels.copy(slab, best.toRead(), links)
                   : engine_.kernels.raiseWhereAbove(slab, best.toRead(), links, 0, 0);
    };
    if (pass.values != nullptr) storeIn(*pass.values);
    if (pass.stretches == nullptr) return;
    if (underLimit_.count > 0)
      engine_.kernels.copy(best, underLimit_.toRead(), linksOfLongRows(longPlaces_));
    engine_.kernels.settle(best);
    storeIn(*pass.stretches);
  }

  void store(const SinglePass& /*pass*/, Rows<Score> best, RowLinks links) {
    sideChange().add(*group_, onRows_, best, links);
    if (underLimit_.count == 0) return;
    sideChange().markSpoilt(*group_, onRows_, underLimit_.toRead(), linksOfLongRows(longRows_));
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
    if (const Seeds* stretches = pass.hint.stretches) {
      const Rows<Score> slab = stretches->rows(*group_, onRows_);
      for (const RowLink link : changed) prefetch(slab[link.to], slab.width);
    }
    if (!pass.isFirst) {
      engine_.kernels.raiseWhereAbove(pass.side.seeds.rows(*group_, onRows_), best.toRead(),
                                      changed, drawScore, 0);
    }
    if (const Hint& hint = pass.hint; hint.stretches != nullptr) {
      engine_.kernels.raiseWhereAbove(hint.stretches->rows(*group_, onRows_), best.toRead(),
                                      changed, hint.longestWin - 1, hint.stretch);
    }
    sideChange().add(*group_, onRows_, best, changed);
    rowsChanged_ += count;
  }

  alignas(cacheLine) std::array<Score, batchBytes> best_;
  std::array<RowLink, maxBatchRows> links_;
  std::array<std::int32_t, maxBatchRows> certainties_;
  alignas(cacheLine) std::array<Score, batchBytes> underLimitBytes_;
  Rows<Score> underLimit_{};                            ///< the long rows, worked out again
  std::array<std::uint32_t, maxBatchRows> longPlaces_;  ///< in the batch
  std::array<std::uint32_t, maxBatchRows> longRows_;    ///< in the slab
  std::vector<RowLink> ownLinks_;
  UnspoiltRows unspoilt_;
  const Pass& pass_;
  const Sweep& sweep_;
  const Engine& engine_ = sweep_.engine;
  const MovePlan& plan_ = sweep_.plan;
  const RowGroup* group_ = nullptr;
  int onRows_ = 0;  ///< the mover's men on the row points, in the batch
  /// Only the change of sides fills in twins, and the seeds are read without it for distances
  /// and for bans.
  StaleRows stale_{engine_.layout, plan_, sweep_.before,
                   engine_.goesForward()
                       ? !std::is_same_v<Pass, SinglePass>
                       : engine_.rules.hasBans() && std::is_same_v<Pass, SeedPass>};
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
    if (table != nullptr)
      assert(table->sector == sweep.engine.after(sweep.sector, sweep.route.action, taken));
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
  if (pass.marksSpoilt) pass.target.clearMarks();
  run(pass, {engine, pass.target.sector, pass.route, pass.seeds, pass.marksSpoilt});
}

void runPass(const Engine& engine, const SeedPass& pass) {
  run(pass, {engine, pass.sector, pass.route, nullptr, pass.stretches != nullptr});
}

void runPass(const Engine& engine, const RestoringPass& pass) {
  const Seeds& seeds = pass.seeds;
  Route route = {.restored = pass.beforeCapture.shape.first() - seeds.shape.first()};
  route.tables.at(route.restored) = &pass.beforeCapture;
  std::deque<Captures> byThread;
  for (int thread = 0; thread < Threads::count(); ++thread)
    byThread.emplace_back(engine, seeds.sector, seeds.shape, route, pass.earned);
  const std::vector<const RowGroup*> groups = seeds.shape.groups(engine.layout.sets);
  engine.threads.forEach(groups.size(), [&](std::size_t item, int thread) {
    byThread[thread].start(*groups[item]);
    for (int onRows = 0; onRows <= seeds.shape.second(); ++onRows) {
      const Rows<Score> slab = seeds.rows(*groups[item], onRows);
      if (slab.count > 0) byThread[thread].raise(onRows, slab);
    }
  });
}

std::uint64_t runPass(const Engine& engine, const CyclePass& pass) {
  const Route steps = {.tables = {pass.isFirst ? nullptr : &pass.other.table},
                       .triesCaptures = false};
  return run(pass, {engine, pass.side.table.sector, steps, &pass.side.seeds},
             &pass.side == &pass.other && !pass.isFirst);
}

}  // namespace morris
