#include "solve/sector/bans/waiting_pass.h"

#include <deque>

#include "solve/sector/bans/remainder.h"

namespace morris {
namespace {

/// A move of one of a block's positions.
struct Reply {
  std::uint32_t rank;
  PointSet moved;  ///< the mover's men after it
};

/// The moves of one action that take so many men.
struct Outlet {
  Sequel tables;
  bool endsStretch = false;
  std::vector<Remainder> remainders;
  /// Those that start no ban, by whether they go to the end of the barred step.
  std::array<std::vector<Reply>, 2> replies;
  std::vector<std::pair<Reply, Ban>> fromMillToMill;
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

/// One thread's share of a pass. It lists all the moves of a block before it looks any up. Their
/// scores lie far apart, and the processor can then wait for many at once.
class WaitingBanWorker {
 public:
  WaitingBanWorker(const Engine& engine, const BanLayout& bans, const WaitingBanPass& pass)
      : bans_(bans),
        pass_(pass),
        own_(engine, pass.sector, pass.isDrawn),
        flies_(engine.rules.movesAnywhere(pass.sector.moverLeft())),
        best_(pass.target.shape.blockSize) {
    const int surePlies = std::min(pliesWithinLimit(engine.rules, pass.sector, 0), deepPlies - 1);
    for (std::size_t entry = 1; entry < isSure_.size(); ++entry)
      isSure_.at(entry) = valueOf(forNextMover(entry)).plies <= surePlies;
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
    findOpenPositions(block);
    if (open_.empty()) return;
    for (Outlets& outlets : actions_) {
      listMoves(block, outlets);
      for (Outlet& outlet : outlets.byTaken) tryMoves(block, outlet);
    }
    const std::span<BarredWaiting> entries = pass_.target.entriesOf(block);
    for (const auto& [rank, mover] : open_) {
      const auto [ofOthers, ofBestStep, step] = std::exchange(best_[rank], {});
      const Score ifFree =
          own_.of(std::max(ofOthers, ofBestStep), mover, block.men, {}, block.step);
      entries[rank] = {
          ifFree,
          ofBestStep > ofOthers ? own_.of(ofOthers, mover, block.men, step, block.step) : ifFree,
          step};
    }
  }

 private:
  /// And gives the others their values.
  void findOpenPositions(const BanBlock& block) {
    std::span<const BarredWaiting> values;
    if (pass_.values) values = pass_.values.entriesOf(block);
    std::ranges::copy(values, pass_.target.entriesOf(block).begin());
    open_.clear();
    std::uint32_t rank = 0;
    forEachSubset(block.free, pass_.sector.mover, [&](PointSet mover) {
      if (values.empty() || !isSure_[values[rank].ifFree] || !isSure_[values[rank].ifBarred])
        open_.emplace_back(rank, mover);
      ++rank;
    });
  }

  void listMoves(const BanBlock& block, Outlets& outlets) const {
    for (const auto& [rank, mover] : open_) {
      const auto list = [&, rank = rank](PointSet moved, int earned, Ban step) {
        Outlet& outlet = outlets.byTaken[earned];
        if (step) [[unlikely]] {
          outlet.fromMillToMill.emplace_back(Reply{rank, moved}, step);
        } else {
          outlet.replies[contains(moved, block.step.to) ? 1 : 0].push_back({rank, moved});
        }
      };
      bans_.mills.forEachMove(outlets.action, flies_, mover, block.men, list);
    }
  }

  void tryMoves(const BanBlock& block, Outlet& outlet) {
    const auto& [keepingBan, liftingBan] = outlet.replies;
    if (const SolvedTable* next = outlet.tables.free) {
      findRemainders(bans_, block, next->sector, Entries::any, outlet.remainders);
      for (const Remainder& left : outlet.remainders) {
        left.ban ? tryWithBan(outlet, left, keepingBan) : tryWithoutBan(outlet, left, keepingBan);
        tryWithoutBan(outlet, left, liftingBan);
      }
    } else {
      for (const std::vector<Reply>& replies : outlet.replies) {
        for (const Reply reply : replies) best_[reply.rank].add(instantWinScore);
      }
    }
    for (const auto& [reply, step] : outlet.fromMillToMill)
      best_[reply.rank].addStep(scoreOfMillToMill(outlet, reply.moved, step, block.step), step);
    for (std::vector<Reply>& replies : outlet.replies) replies.clear();
    outlet.fromMillToMill.clear();
  }

  // These two copy what they need, since a store to a score could change anything else.

  void tryWithBan(const Outlet& outlet, const Remainder left, std::span<const Reply> replies) {
    const bool endsStretch = outlet.endsStretch;
    const BanShape shape = outlet.tables.moverBans.shape;
    const Score* const scores = outlet.tables.moverBans.entries;
    BestScores* const best = best_.data();
    for (const auto [rank, moved] : replies) {
      const Score score = scores[left.placeIn(shape, moved)];
      best[rank].add(endsStretch ? settled(score) : score);
    }
  }

  void tryWithoutBan(const Outlet& outlet, const Remainder left, std::span<const Reply> replies) {
    const bool endsStretch = outlet.endsStretch;
    const SolvedTable& table = *outlet.tables.free;
    BestScores* const best = best_.data();
    for (const auto [rank, moved] : replies) {
      const Score& score = table.bytes[left.placeIn(bans_.layout, table.shape, moved)];
      best[rank].add(endsStretch ? settled(table.isSpoilt(score) ? drawScore : score) : score);
    }
  }

  /// The other side may still be barred from `theirs`.
  static Score scoreOfMillToMill(const Outlet& outlet, PointSet moved, Ban step, Ban theirs) {
    if (outlet.tables.free == nullptr) return instantWinScore;
    const WaitingBans& next = outlet.tables.waitingBans;
    const BanBlocks::Image back = next.blocks().find(moved, step.reversed());
    const Ban barred = theirs.image(*back.symmetry);
    Score best = 0;
    for (const Remainder& left : outlet.remainders)
      best = std::max(best, next.at(back, left.men).with(barred));
    return outlet.endsStretch ? settled(best) : best;
  }

  const BanLayout& bans_;
  const WaitingBanPass& pass_;
  const OwnScore own_;
  const bool flies_;
  std::array<bool, 256> isSure_{};  ///< of a value's entry: no limit can spoil it
  std::vector<Outlets> actions_;
  /// The ranks of the positions that are worked out, and their mover's men.
  std::vector<std::pair<std::uint32_t, PointSet>> open_;
  std::vector<BestScores> best_;  ///< by rank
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
