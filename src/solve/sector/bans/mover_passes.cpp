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

  BlockSeeds(const Engine& engine, const Seeds& seeds)
      : layout_(engine.layout), seeds_(seeds), hasMoverFirst_(engine.goesForward()) {}

  void find(const BanBlock& block) {
    first_.clear();
    twins_.clear();
    hasMoverFirst_ ? findByMover(block) : findByWaiting(block);
  }

  /// One for each of the block's entries.
  const std::vector<Score*>& first() const { return first_; }
  /// Where the men who come first are symmetric, a position has more than one.
  const std::vector<Twin>& twins() const { return twins_; }

 private:
  struct Row {
    const Permutation* symmetry;
    Score* start;
    PointSet moverOnLanes;
  };

  void addTwin(Score* seed) {
    twins_.push_back({static_cast<std::uint32_t>(first_.size() - 1), seed});
  }

  void findByWaiting(const BanBlock& block) {
    PointSet onRows = ~PointSet{0};
    forEachSubset(block.free, seeds_.shape.first(), [&](PointSet waiting) {
      const PointSet onLanes = waiting & layout_.board.lanePoints;
      // The lane points are the lowest bits, so the same rows serve many in turn.
      if (onRows != (waiting ^ onLanes)) findRows(onRows = waiting ^ onLanes, block.men);
      first_.push_back(seedIn(rows_.front(), onLanes));
      prefetch(first_.back());
      for (const Row& row : std::span(rows_).subspan(1)) addTwin(seedIn(row, onLanes));
    });
  }

  void findByMover(const BanBlock& block) {
    const PointSet onRows = block.men & layout_.board.rowPoints;
    const RowGroup& group = *layout_.sets.imageOf(sizeOf(onRows), onRows).group;
    const auto seedOf = [&](PointSet mover, PointSet waiting) {
      return &seeds_.bytes[placeOf(layout_, seeds_.shape, group, mover ^ onRows, waiting)];
    };
    forEachSubset(block.free, seeds_.shape.second(), [&](PointSet waiting) {
      first_.push_back(seedOf(block.men, waiting));
      for (SymmetrySet left = group.keptBy & ~SymmetrySet{1}; left != 0; left &= left - 1) {
        const Permutation& symmetry = layout_.board.symmetries[std::countr_zero(left)];
        addTwin(seedOf(symmetry.ofSet(block.men), symmetry.ofSet(waiting)));
      }
    });
  }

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
  bool hasMoverFirst_;
  std::vector<Row> rows_;
  std::vector<Score*> first_;
  std::vector<Twin> twins_;
};

/// One thread's share of an ExchangePass. No other family has a position of the one that it has.
class ExchangeWorker {
 public:
  ExchangeWorker(const Engine& engine, const ExchangePass& pass)
      : engine_(engine), seeds_(pass.seeds), table_(pass.entries) {}

  // All the seeds are read before any is raised, since the blocks share positions.
  void run(std::span<const BanBlock> family) {
    while (steps_.size() < family.size()) steps_.push_back({{engine_, seeds_}});
    for (std::size_t at = 0; at < family.size(); ++at) {
      const std::span<Score> entries = table_.entriesOf(family[at]);
      steps_[at].seeds.find(family[at]);
      steps_[at].scores.assign(entries.begin(), entries.end());
      std::ranges::transform(steps_[at].seeds.first(), entries.begin(),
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

  void offer(const BanBlock& block, const std::vector<Score>& scores, const BanBlock& other) const {
    const std::span<Score> entries = table_.entriesOf(other);
    forEachSubset(block.free & other.free, table_.shape.others, [&](PointSet waiting) {
      Score& entry = entries[table_.shape.rankIn(other, waiting)];
      entry = std::max(entry, scores[table_.shape.rankIn(block, waiting)]);
    });
  }

  static void raiseSeeds(const Step& step) {
    for (const Score* score = step.scores.data(); Score* seed : step.seeds.first())
      *seed = std::max(*seed, *score++);
    for (const auto [rank, seed] : step.seeds.twins()) *seed = std::max(*seed, step.scores[rank]);
  }

  const Engine& engine_;
  const Seeds& seeds_;
  const MoverBans& table_;
  std::deque<Step> steps_;
};

void scoreSteps(const Mills& mills, const MillToMillPass& pass, const BanBlock& block) {
  const Mills::Stepped stepped = mills.after(block.men, block.step, pass.steps.shape.others);
  const int taken = stepped.taken;
  const WaitingBans& next = pass.next.at(taken);
  const std::span<Score> scores = pass.steps.entriesOf(block);
  if (!next) {
    std::ranges::fill(scores, instantWinScore);
    return;
  }
  const BanBlocks::Image back = next.blocks().find(stepped.men, block.step.reversed());
  const bool endsStretch = pass.kind == TableKind::stretches && taken > 0;
  Score* score = scores.data();
  forEachSubset(block.free, pass.steps.shape.others, [&](PointSet waiting) {
    Score best = 0;
    mills.forEachRemainder(
        waiting, taken, [&](PointSet left) { best = std::max(best, next.at(back, left).ifFree); });
    *score++ = endsStretch ? settled(best) : best;
  });
}

}  // namespace

void runPass(const Engine& engine, const Mills& mills, const MillToMillPass& pass) {
  const std::vector<BanBlock>& blocks = pass.steps.blocks().all();
  engine.threads.forEach(blocks.size(), [&](std::size_t item, int /*thread*/) {
    scoreSteps(mills, pass, blocks[item]);
  });
}

void runPass(const Engine& engine, const ExchangePass& pass) {
  std::deque<ExchangeWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread) workers.emplace_back(engine, pass);
  const auto& families = pass.entries.blocks().families();
  engine.threads.forEach(
      families.size(), [&](std::size_t item, int thread) { workers[thread].run(families[item]); });
}

void runPass(const Engine& engine, const MoverBanPass& pass) {
  const Sector sector = pass.quietSteps.sector;
  const OwnScore own(engine, sector, pass.isDrawn);
  std::vector byThread(Threads::count(), BlockSeeds(engine, pass.quietSteps));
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
