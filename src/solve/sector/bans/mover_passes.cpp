#include "solve/sector/bans/mover_passes.h"

#include <bit>
#include <deque>

namespace morris {
namespace {

/// Finds the seeds of a block's positions. They lie far apart, so it asks for all before any is
/// read. For one thread.
class BlockSeeds {
 public:
  struct Twin {
    std::uint32_t rank;
    Score* seed;
  };

  BlockSeeds(const Layout& layout, const Seeds& seeds) : layout_(layout), seeds_(seeds) {}

  void find(const BanBlock& block) {
    first_.clear();
    twins_.clear();
    PointSet onRows = ~PointSet{0};
    forEachSubset(block.free, seeds_.sector.waiting, [&](PointSet waiting) {
      const PointSet onLanes = waiting & layout_.board.lanePoints;
      // The lane points are the lowest bits, so the same rows serve many in turn.
      if (onRows != (waiting ^ onLanes)) findRows(onRows = waiting ^ onLanes, block.men);
      first_.push_back(seedIn(rows_.front(), onLanes));
      prefetch(first_.back());
      for (const Row& row : std::span(rows_).subspan(1))
        twins_.push_back({static_cast<std::uint32_t>(first_.size() - 1), seedIn(row, onLanes)});
    });
  }

  /// One for each of the block's entries.
  const std::vector<Score*>& first() const { return first_; }
  /// Where the waiting men are symmetric, a position has more than one.
  const std::vector<Twin>& twins() const { return twins_; }

 private:
  struct Row {
    const Permutation* symmetry;
    Score* start;
    PointSet moverOnLanes;
  };

  void findRows(PointSet waitingOnRows, PointSet mover) {
    const auto [group, reachedBy] = layout_.sets.imageOf(sizeOf(waitingOnRows), waitingOnRows);
    rows_.clear();
    for (SymmetrySet left = reachedBy; left != 0; left &= left - 1) {
      const Permutation& symmetry = layout_.board.symmetries[std::countr_zero(left)];
      const PointSet image = symmetry.ofSet(mover);
      const PointSet onRows = image & layout_.board.rowPoints;
      rows_.push_back({&symmetry,
                       seeds_.rows(*group, sizeOf(onRows))[layout_.sets.rowOf(*group, onRows)],
                       image ^ onRows});
    }
  }

  Score* seedIn(const Row& row, PointSet waitingOnLanes) const {
    return row.start + layout_.lanes.indexOf(row.symmetry->ofSet(waitingOnLanes), row.moverOnLanes);
  }

  const Layout& layout_;
  const Seeds& seeds_;
  std::vector<Row> rows_;
  std::vector<Score*> first_;
  std::vector<Twin> twins_;
};

/// One thread's share of a MillToMillPass. No other family has a position of the one that it has.
class MillToMillWorker {
 public:
  MillToMillWorker(const Engine& engine, const Mills& mills, const MillToMillPass& pass)
      : layout_(engine.layout), mills_(mills), pass_(pass) {}

  // All the seeds are read before any is raised, since the blocks share positions.
  void run(std::span<const BanBlock> family) {
    while (steps_.size() < family.size()) steps_.push_back({{layout_, pass_.seeds}});
    for (std::size_t at = 0; at < family.size(); ++at) {
      steps_[at].seeds.find(family[at]);
      scoreStep(family[at], steps_[at].scores);
      std::ranges::transform(steps_[at].seeds.first(), pass_.barred.entriesOf(family[at]).begin(),
                             [](const Score* seed) { return *seed; });
    }
    for (std::size_t at = 0; at < family.size(); ++at) {
      for (const BanBlock& other : family) {
        if (&other != &family[at]) offer(family[at], steps_[at].scores, other);
      }
      raiseSeeds(steps_[at]);
    }
  }

 private:
  struct Step {
    BlockSeeds seeds;
    std::vector<Score> scores;
  };

  void scoreStep(const BanBlock& block, std::vector<Score>& scores) const {
    const auto [from, to] = block.step;
    const PointSet moved = block.men ^ only(from) ^ only(to);
    const int taken = std::min(mills_.earned(moved, to), waiting_);
    const WaitingBans* next = pass_.next.at(taken);
    scores.assign(pass_.barred.entriesOf(block).size(), instantWinScore);
    if (next == nullptr) return;
    const BanBlocks::Image back = next->blocks().find(moved, {to, from});
    const bool endsStretch = pass_.kind == TableKind::stretches && taken > 0;
    Score* score = scores.data();
    forEachSubset(block.free, waiting_, [&](PointSet waiting) {
      Score best = 0;
      mills_.forEachRemainder(waiting, taken, [&](PointSet left) {
        best = std::max(best, next->at(back, left).ifFree);
      });
      *score++ = endsStretch ? settled(best) : best;
    });
  }

  /// A side that is barred from the step of `barred` may still take that of `block`.
  void offer(const BanBlock& block, const std::vector<Score>& scores,
             const BanBlock& barred) const {
    const std::span<Score> entries = pass_.barred.entriesOf(barred);
    forEachSubset(block.free & barred.free, waiting_, [&](PointSet waiting) {
      Score& entry = entries[pass_.barred.rankIn(barred, waiting)];
      entry = std::max(entry, scores[pass_.barred.rankIn(block, waiting)]);
    });
  }

  static void raiseSeeds(const Step& step) {
    for (const Score* score = step.scores.data(); Score* seed : step.seeds.first())
      *seed = std::max(*seed, *score++);
    for (const auto [rank, seed] : step.seeds.twins()) *seed = std::max(*seed, step.scores[rank]);
  }

  const Layout& layout_;
  const Mills& mills_;
  const MillToMillPass& pass_;
  const int waiting_ = pass_.seeds.sector.waiting;
  std::deque<Step> steps_;
};

}  // namespace

void runPass(const Engine& engine, const Mills& mills, const MillToMillPass& pass) {
  std::deque<MillToMillWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread)
    workers.emplace_back(engine, mills, pass);
  const auto& families = pass.barred.blocks().families();
  engine.threads.forEach(
      families.size(), [&](std::size_t item, int thread) { workers[thread].run(families[item]); });
}

void runPass(const Engine& engine, const MoverBanPass& pass) {
  const Sector sector = pass.quietSteps.sector;
  const OwnScore own(engine, sector, pass.isDrawn);
  std::vector byThread(Threads::count(), BlockSeeds(engine.layout, pass.quietSteps));
  const std::vector<BanBlock>& blocks = pass.barred.blocks().all();
  engine.threads.forEach(blocks.size(), [&](std::size_t item, int thread) {
    const BanBlock& block = blocks[item];
    byThread[thread].find(block);
    const Score* const* quiet = byThread[thread].first().data();
    Score* entry = pass.barred.entriesOf(block).data();
    forEachSubset(block.free, sector.waiting, [&](PointSet waiting) {
      *entry = own.of(std::max(*entry, **quiet++), block.men, waiting, block.step, {});
      ++entry;
    });
  });
}

}  // namespace morris
