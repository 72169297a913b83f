#include "solve/sector/pass.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "solve/sector/captures.h"

namespace morris {
namespace {

/// Rows are worked out in batches that fit in the first cache. A batch's moves are sorted by their
/// program, so that the inner loops repeat alike and the processor predicts their branches.
constexpr std::size_t batchBytes = 16 << 10;
constexpr std::size_t maxBatchRows = 96;

template <class Visit>
void forEachFlag(std::span<const std::uint8_t> flags, Visit visit) {
  for (std::size_t at = 0; at < flags.size(); ++at) {
    if (flags[at] == 0) {
      const void* next = std::memchr(&flags[at], 1, flags.size() - at);
      if (next == nullptr) return;
      at = static_cast<const std::uint8_t*>(next) - flags.data();
    }
    visit(static_cast<std::uint32_t>(at));
  }
}

/// Works through groups of the waiting side's men: one thread's share of a pass.
class GroupWorker {
 public:
  GroupWorker(Engine& engine, const Pass& pass, const MovePlan& plan, const Shape& before,
              const Shape& after)
      : engine_(engine),
        sets_(engine.sets),
        pass_(pass),
        plan_(plan),
        before_(before),
        after_(after),
        linksByMove_(plan.laneMoveCount()) {}

  std::uint64_t rowsDone() const { return rowsDone_; }

  void run(const RowGroup& waiting) {
    group_ = &waiting;
    if (!markStaleRows()) return;
    if (pass_.quiet != nullptr && isDense_) {
      const std::size_t bytes = after_.slab(waiting.size, 0).groupBytes;
      Rows<Score>{.start = pass_.quiet->rows(waiting, 0).start, .width = bytes}.prefetch(0);
    }
    if (pass_.triesCaptures) captures_.start(engine_, after_, pass_.reduced, waiting);
    for (size_ = 0; size_ <= pass_.sector.mover; ++size_) {
      const Shape::Slab& slab = before_.slab(waiting.size, size_);
      if (slab.rows == 0) continue;
      const std::size_t batchRows = std::min(batchBytes / slab.width, maxBatchRows);
      forEachFlag({staleFlags(size_), slab.rows}, [&](std::uint32_t row) {
        const PointSet men = sets_.setAt(waiting, size_, row);
        if (!hasLesserTwin(men)) batch_.push_back({.row = row, .men = men});
        if (batch_.size() == batchRows) solveBatch();
      });
      if (!batch_.empty()) solveBatch();
    }
  }

 private:
  struct BatchRow {
    std::uint32_t row;
    PointSet men;
    std::span<const MovePlan::Step> steps;
  };

  /// A row of the batch and one of the places of its image, with the sides changed.
  struct Turn {
    Score* best;
    Score* target;
    int symmetry;
  };

  struct Candidate {
    MovePlan::Step step;
    std::uint64_t batchRow;
  };

  std::uint8_t* staleFlags(int size) {
    return isStale_.data() + before_.slab(group_->size, size).firstRow -
           before_.slab(group_->size, 0).firstRow;
  }

  /// Returns false if no row of the group needs working out.
  bool markStaleRows() {
    const Shape::Slab& firstSlab = before_.slab(group_->size, 0);
    isDense_ = true;
    if (pass_.quietChanges == nullptr) {
      isStale_.assign(firstSlab.groupRows, 1);
      return true;
    }
    const std::span changes(pass_.quietChanges + firstSlab.number(*group_, 0), firstSlab.groupRows);
    std::uint32_t count = 0;
    for (const std::uint8_t flag : changes) count += flag;
    if (count == 0) return false;
    isDense_ = count > changes.size() / 100;
    // A row is read by about ten others, so past this share nearly all are stale.
    const bool allStale = count > changes.size() / 3;
    isStale_.assign(changes.size(), allStale ? 1 : 0);
    for (int size = 0; size <= pass_.sector.mover && !allStale; ++size) {
      markReaders(size, changes.subspan(staleFlags(size) - isStale_.data(),
                                        before_.slab(group_->size, size).rows));
    }
    std::ranges::fill(changes, 0);
    return true;
  }

  // Between rows, every move has a move back, so the rows that read a row are those that it reads.
  void markReaders(int size, std::span<const std::uint8_t> changes) {
    forEachFlag(changes, [&](std::uint32_t row) {
      batch_.push_back({.row = row, .men = sets_.setAt(*group_, size, row)});
    });
    std::array<std::uint8_t*, 3> byGrowth{};
    for (int other = std::max(size - 1, 0); other <= size + 1; ++other) {
      if (before_.slab(group_->size, other).rows > 0)
        byGrowth[other - size + 1] = staleFlags(other);
    }
    findSteps(size);
    for (const Candidate& candidate : openSteps()) {
      std::uint8_t* flags = byGrowth[plan_.growth(candidate.step.laneMove) + 1];
      if (flags != nullptr) flags[sets_.rowOf(*group_, candidate.step.after)] = 1;
    }
    batch_.clear();
  }

  /// Where the waiting men are symmetric, rows have twins, and the least one does the work of all.
  bool hasLesserTwin(PointSet men) const {
    for (SymmetrySet left = group_->keptBy & ~SymmetrySet{1}; left != 0; left &= left - 1) {
      if (engine_.board.symmetries[std::countr_zero(left)].ofSet(men) < men) return true;
    }
    return false;
  }

  /// A loop of its own, in which the cache misses of many rows overlap.
  void findSteps(int size) {
    std::size_t total = 0;
    for (BatchRow& entry : batch_) {
      entry.steps = plan_.steps(size, sets_.rank(entry.men));

      __builtin_prefetch(entry.steps.data());
      __builtin_prefetch(entry.steps.data() + cacheLine / sizeof(MovePlan::Step));
      total += entry.steps.size();
    }
    if (candidates_.size() < total) candidates_.resize(total);
  }

  /// The batch's steps that land on no waiting man.
  std::span<const Candidate> openSteps() {
    const PointSet waiting = group_->men;
    Candidate* next = candidates_.data();
    for (std::uint32_t index = 0; index < batch_.size(); ++index) {
      for (const MovePlan::Step step : batch_[index].steps) {
        *next = {.step = step, .batchRow = index};
        next += (step.after & waiting) == 0 ? 1 : 0;
      }
    }
    return {candidates_.data(), next};
  }

  void solveBatch() {
    findSteps(size_);
    if (pass_.seeds != nullptr) {
      const Rows<Score> seeds = pass_.seeds->rows(*group_, size_);
      for (const BatchRow& entry : batch_) seeds.prefetch(entry.row);
    }
    const RowGroup group = *group_;  // a copy, which the stores below cannot alias
    for (const auto [step, batchRow] : openSteps()) {
      std::vector<RowLink>& links = linksByMove_[step.laneMove];
      if (links.empty()) usedMoves_.push_back(step.laneMove);
      links.push_back(
          {.to = static_cast<std::uint32_t>(batchRow), .from = sets_.rowOf(group, step.after)});
    }
    const Rows<Score> best = {.start = best_.data(),
                              .width = before_.slab(group.size, size_).width};
    if (!isDense_) prefetchSources();
    startScores(best);
    tryMoves(best);
    if (pass_.writesSeeds) {
      storeSeeds(best);
    } else {
      storeTurned(best);
    }
    rowsDone_ += batch_.size();
    batch_.clear();
  }

  [[gnu::always_inline]] void prefetchSources() const {
    for (const std::uint32_t laneMove : usedMoves_) {
      const Rows<Score> rows = pass_.quiet->rows(*group_, size_ + plan_.growth(laneMove));
      for (const RowLink link : linksByMove_[laneMove]) rows.prefetch(link.from);
    }
  }

  void startScores(Rows<Score> best) const {
    if (pass_.seeds == nullptr) {
      std::fill(best[0], best[batch_.size()], 0);
      return;
    }
    const Rows<Score> seeds = pass_.seeds->rows(*group_, size_);
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      std::memcpy(best[index], seeds[batch_[index].row], best.width);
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

  void storeSeeds(Rows<Score> best) const {
    const Rows<Score> seeds = pass_.target->rows(*group_, size_);
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      std::memcpy(seeds[batch_[index].row], best[index], best.width);
    }
  }

  bool hasChanged(std::uint32_t row, std::span<const Score> best) const {
    if (pass_.certainties == nullptr) return true;
    const std::uint32_t certainty = engine_.kernels.certainty(best);
    std::uint32_t& last = pass_.certainties[before_.slab(group_->size, size_).number(*group_, row)];
    return std::exchange(last, certainty) != certainty;
  }

  // The change of sides is the one step that scatters. Its rows are asked for all at once.
  void storeTurned(Rows<Score> best) {
    const Kernels& kernels = engine_.kernels;
    const Shape::Slab& turned = pass_.target->shape.slab(size_, group_->size);
    for (std::size_t index = 0; index < batch_.size(); ++index) {
      if (!hasChanged(batch_[index].row, {best[index], best.width})) continue;
      kernels.passBack({best[index], best.width}, engine_.rules.blockedDraws() ? drawScore : 0);
      const auto [mover, symmetries] = sets_.imageOf(size_, batch_[index].men);
      const Rows<Score> targets = pass_.target->rows(*mover, group_->size);
      for (SymmetrySet left = symmetries; left != 0; left &= left - 1) {
        const int symmetry = std::countr_zero(left);
        const std::uint32_t row =
            sets_.rowOf(*mover, engine_.board.symmetries[symmetry].ofSet(group_->men));
        targets.prefetch(row);
        turns_.push_back({.best = best[index], .target = targets[row], .symmetry = symmetry});
        if (pass_.targetChanges != nullptr) pass_.targetChanges[turned.number(*mover, row)] = 1;
      }
    }
    const LaneProgram* programs =
        engine_.turns(pass_.sector.waiting - group_->size, pass_.sector.mover - size_);
    for (const Turn& turn : turns_)
      kernels.assign(programs[turn.symmetry], {turn.target, best.width}, turn.best);
    turns_.clear();
  }

  alignas(cacheLine) std::array<Score, batchBytes> best_{};
  Engine& engine_;
  const RowSets& sets_;
  const Pass& pass_;
  const MovePlan& plan_;
  const Shape& before_;  ///< of the sector, with the waiting side first
  const Shape& after_;   ///< of the positions after a move, before any capture
  const RowGroup* group_ = nullptr;
  int size_ = 0;         ///< the mover's men on the row points, in the batch
  bool isDense_ = true;  ///< whether most of the rows of the group will be read
  Captures captures_;
  std::vector<Turn> turns_;
  std::vector<std::uint8_t> isStale_;
  std::vector<BatchRow> batch_;
  std::vector<Candidate> candidates_;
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
  engine.forEachGroup(before, [&](const RowGroup& group) { workers.local().run(group); });
  std::uint64_t rows = 0;
  for (const GroupWorker& worker : workers) rows += worker.rowsDone();
  return rows;
}

}  // namespace morris
