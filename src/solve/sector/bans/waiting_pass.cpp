#include "solve/sector/bans/waiting_pass.h"

#include <bit>
#include <deque>

namespace morris {
namespace {

/// The waiting men as a capture leaves them, or as they are, with the places of the positions in
/// which they are to move.
struct Remainder {
  PointSet men;
  const RowGroup* group;
  const Permutation* symmetry;  ///< that leads to the group
  PointSet onLanes;             ///< under it
  BanBlocks::Image barred;      ///< none if the capture has lifted the ban
};

/// The moves of one action that take so many men.
struct Outlet {
  Sequel tables;
  bool endsStretch = false;
  std::vector<Remainder> remainders;
};

using Outlets = std::array<Outlet, 3>;

/// The best of a position's moves so far.
struct BestScores {
  Score ofOthers = 0;
  Score ofBestStep = 0;  ///< from mill to mill
  Ban bestStep;

  void add(Score score) { ofOthers = std::max(ofOthers, score); }
  void addStep(Score score, Ban step) {
    add(std::min(score, ofBestStep));
    if (score > ofBestStep) bestStep = step;
    ofBestStep = std::max(score, ofBestStep);
  }
};

/// One thread's share of a pass.
class WaitingBanWorker {
 public:
  WaitingBanWorker(const Engine& engine, const Mills& mills, const WaitingBanPass& pass)
      : layout_(engine.layout),
        mills_(mills),
        pass_(pass),
        own_(engine, pass.sector, pass.isDrawn),
        flies_(engine.rules.movesAnywhere(pass.sector.moverLeft())),
        mostTaken_(engine.rules.mostTaken()) {
    for (const auto& [action, byTaken] : pass.actions) {
      Outlets& outlets = (action == Action::place ? placements_ : steps_).emplace();
      for (std::size_t taken = 0; taken < outlets.size(); ++taken) {
        const bool isReversible = action == Action::step && taken == 0;
        outlets.at(taken) = {byTaken.at(taken), engine.tables.holdsStretches() && !isReversible};
      }
    }
  }

  void run(const BanBlock& block) {
    block_ = &block;
    if (placements_) findRemainders(*placements_);
    if (steps_) findRemainders(*steps_);
    BarredWaiting* entry = pass_.target.entriesOf(block).data();
    forEachSubset(block.free, pass_.sector.mover, [&](PointSet mover) {
      const PointSet empty = mills_.points() ^ mover ^ block.men;
      const PointSet gaps = mills_.gapsIn(mover);
      BestScores best;
      if (placements_) tryPlacements(*placements_, mover, empty, gaps, best);
      if (steps_) trySteps(*steps_, mover, empty, gaps, best);
      const Score ifFree =
          own_.of(std::max(best.ofOthers, best.ofBestStep), mover, block.men, {}, block.step);
      *entry++ = {ifFree,
                  best.ofBestStep > best.ofOthers
                      ? own_.of(best.ofOthers, mover, block.men, best.bestStep, block.step)
                      : ifFree,
                  best.bestStep};
    });
  }

 private:
  void findRemainders(Outlets& outlets) const {
    for (int taken = 0; taken <= mostTaken_; ++taken) {
      Outlet& outlet = outlets.at(taken);
      outlet.remainders.clear();
      if (outlet.tables.free == nullptr) continue;
      const auto add = [&](PointSet men) {
        if (std::ranges::count(outlet.remainders, men, &Remainder::men) == 0)
          outlet.remainders.push_back(remainderOf(men, outlet.tables));
      };
      taken == 0 ? add(block_->men) : mills_.forEachRemainder(block_->men, taken, add);
    }
  }

  Remainder remainderOf(PointSet men, const Sequel& tables) const {
    const PointSet onRows = men & layout_.board.rowPoints;
    const auto [group, reachedBy] = layout_.sets.imageOf(sizeOf(onRows), onRows);
    const Permutation& symmetry = layout_.board.symmetries[std::countr_zero(reachedBy)];
    Remainder remainder = {men, group, &symmetry, symmetry.ofSet(men ^ onRows)};
    if (tables.moverBans != nullptr && mills_.joinsMills(men, block_->step))
      remainder.barred = tables.moverBans->blocks().find(men, block_->step);
    return remainder;
  }

  void tryPlacements(const Outlets& outlets, PointSet mover, PointSet empty, PointSet gaps,
                     BestScores& best) const {
    for (const Point to : PointsOf(empty & mills_.placeable())) {
      const PointSet moved = mover | only(to);
      best.add(scoreOfMove(outlets[contains(gaps, to) ? mills_.earned(moved, to) : 0], moved));
    }
  }

  void trySteps(const Outlets& outlets, PointSet mover, PointSet empty, PointSet gaps,
                BestScores& best) const {
    for (const Point to : PointsOf(empty)) {
      for (const Point from : PointsOf(mills_.reach(to, flies_) & mover)) {
        const PointSet moved = mover ^ only(from) ^ only(to);
        const int earned = contains(gaps, to) ? mills_.earned(moved, to) : 0;
        if (earned > 0 && mills_.earned(mover, from) > 0) {
          best.addStep(scoreOfMillToMill(outlets[earned], moved, {to, from}), {from, to});
        } else {
          best.add(scoreOfMove(outlets[earned], moved));
        }
      }
    }
  }

  /// A man who goes to the end of the barred step lifts the ban.
  bool keepsBan(const Remainder& remainder, PointSet moved) const {
    return remainder.barred.block != nullptr && !contains(moved, block_->step.to);
  }

  /// Of a move that starts no ban, with its best capture. `moved` are the mover's men after it.
  Score scoreOfMove(const Outlet& outlet, PointSet moved) const {
    const SolvedTable* free = outlet.tables.free;
    if (free == nullptr) return instantWinScore;
    Score best = 0;
    for (const Remainder& left : outlet.remainders) {
      if (keepsBan(left, moved)) {
        best = std::max(best, outlet.tables.moverBans->at(left.barred, moved));
        continue;
      }
      const Score& score = free->bytes[placeOf(layout_, free->shape, *left.group, left.onLanes,
                                               left.symmetry->ofSet(moved))];
      best = std::max(best, outlet.endsStretch && free->isSpoilt(score) ? drawScore : score);
    }
    return outlet.endsStretch ? settled(best) : best;
  }

  Score scoreOfMillToMill(const Outlet& outlet, PointSet moved, Ban back) const {
    if (outlet.tables.free == nullptr) return instantWinScore;
    const WaitingBans& next = *outlet.tables.waitingBans;
    const BanBlocks::Image image = next.blocks().find(moved, back);
    const Ban barred = block_->step.image(*image.symmetry);
    Score best = 0;
    for (const Remainder& left : outlet.remainders) {
      // A ban that is lifted is no step of theirs from mill to mill, and so not their best.
      const BarredWaiting entry = next.at(image, left.men);
      best = std::max(best, entry.bestStep == barred ? entry.ifBarred : entry.ifFree);
    }
    return outlet.endsStretch ? settled(best) : best;
  }

  const Layout& layout_;
  const Mills& mills_;
  const WaitingBanPass& pass_;
  const OwnScore own_;
  const bool flies_;
  const int mostTaken_;
  std::optional<Outlets> placements_;
  std::optional<Outlets> steps_;
  const BanBlock* block_ = nullptr;
};

}  // namespace

void runPass(const Engine& engine, const Mills& mills, const WaitingBanPass& pass) {
  std::deque<WaitingBanWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread)
    workers.emplace_back(engine, mills, pass);
  const std::vector<BanBlock>& blocks = pass.target.blocks().all();
  engine.threads.forEach(blocks.size(),
                         [&](std::size_t item, int thread) { workers[thread].run(blocks[item]); });
}

}  // namespace morris
