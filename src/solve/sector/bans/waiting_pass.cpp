#include "solve/sector/bans/waiting_pass.h"

#include <deque>

#include "solve/sector/bans/remainder.h"

namespace morris {
namespace {

/// The moves of one action that take so many men.
struct Outlet {
  Sequel tables;
  bool endsStretch = false;
  std::vector<Remainder> remainders;
};

struct Outlets {
  Action action;
  std::array<Outlet, 3> byTaken;
};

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
  WaitingBanWorker(const Engine& engine, const BanLayout& bans, const WaitingBanPass& pass)
      : bans_(bans),
        pass_(pass),
        own_(engine, pass.sector, pass.isDrawn),
        flies_(engine.rules.movesAnywhere(pass.sector.moverLeft())) {
    for (const auto& [action, byTaken] : pass.actions) {
      Outlets& outlets = actions_.emplace_back(Outlets{action});
      for (std::size_t taken = 0; taken < byTaken.size(); ++taken) {
        const bool isReversible = action == Action::step && taken == 0;
        outlets.byTaken.at(taken) = {byTaken.at(taken),
                                     engine.tables.holdsStretches() && !isReversible};
      }
    }
  }

  void run(const BanBlock& block) {
    for (Outlets& outlets : actions_) {
      for (Outlet& outlet : outlets.byTaken) {
        if (const SolvedTable* next = outlet.tables.free)
          findRemainders(bans_, block, next->sector, Entries::any, outlet.remainders);
      }
    }
    BarredWaiting* entry = pass_.target.entriesOf(block).data();
    forEachSubset(block.free, pass_.sector.mover, [&](PointSet mover) {
      const BestScores best = bestOf(mover, block);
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
  BestScores bestOf(PointSet mover, const BanBlock& block) const {
    BestScores best;
    for (const Outlets& outlets : actions_) {
      const auto tryMove = [&](PointSet moved, int earned, Ban step) {
        const Outlet& outlet = outlets.byTaken[earned];
        step ? best.addStep(scoreOfMillToMill(outlet, moved, step.reversed(), block.step), step)
             : best.add(scoreOfMove(outlet, moved));
      };
      bans_.mills.forEachMove(outlets.action, flies_, mover, block.men, tryMove);
    }
    return best;
  }

  /// Of a move that starts no ban, with its best capture. `moved` are the mover's men after it.
  Score scoreOfMove(const Outlet& outlet, PointSet moved) const {
    const SolvedTable* free = outlet.tables.free;
    if (free == nullptr) return instantWinScore;
    const MoverBans& barred = outlet.tables.moverBans;
    Score best = 0;
    for (const Remainder& left : outlet.remainders) {
      if (left.keepsBan(moved)) {
        best = std::max(best, barred.entries[left.placeIn(barred.shape, moved)]);
        continue;
      }
      const Score& score = free->bytes[left.placeIn(bans_.layout, free->shape, moved)];
      best = std::max(best, outlet.endsStretch && free->isSpoilt(score) ? drawScore : score);
    }
    return outlet.endsStretch ? settled(best) : best;
  }

  /// The mover is then barred from the way `back`, and the other side perhaps from `theirs`.
  static Score scoreOfMillToMill(const Outlet& outlet, PointSet moved, Ban back, Ban theirs) {
    if (outlet.tables.free == nullptr) return instantWinScore;
    const WaitingBans& next = outlet.tables.waitingBans;
    const BanBlocks::Image image = next.blocks().find(moved, back);
    const Ban barred = theirs.image(*image.symmetry);
    Score best = 0;
    for (const Remainder& left : outlet.remainders)
      best = std::max(best, next.at(image, left.men).with(barred));
    return outlet.endsStretch ? settled(best) : best;
  }

  const BanLayout& bans_;
  const WaitingBanPass& pass_;
  const OwnScore own_;
  const bool flies_;
  std::vector<Outlets> actions_;
};

}  // namespace

void runPass(const Engine& engine, const BanLayout& bans, const WaitingBanPass& pass) {
  std::deque<WaitingBanWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread)
    workers.emplace_back(engine, bans, pass);
  const std::vector<BanBlock>& blocks = pass.target.blocks().all();
  engine.threads.forEach(blocks.size(),
                         [&](std::size_t item, int thread) { workers[thread].run(blocks[item]); });
}

}  // namespace morris
