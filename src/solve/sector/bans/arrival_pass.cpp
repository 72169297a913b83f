#include "solve/sector/bans/arrival_pass.h"

#include <deque>

#include "solve/sector/bans/remainder.h"

namespace morris {
namespace {

/// Other threads may reach the same position.
void raiseShared(Score& entry, Score score) {
  Score now = __atomic_load_n(&entry, __ATOMIC_RELAXED);
  while (now < score && !__atomic_compare_exchange_n(&entry, &now, score, true, __ATOMIC_RELAXED,
                                                     __ATOMIC_RELAXED)) {
  }
}

/// One thread's share of a pass.
class ArrivalWorker {
  using Entry = BarredDistances::Entry;

 public:
  explicit ArrivalWorker(const BarredArrivalPass& pass) : pass_(pass) {}

  void takeSteps(const BanBlock& block) {
    const Mills::Stepped stepped = mills_.after(block.men, block.step, sector_.waiting);
    if (stepped.taken != taken_) return;
    ofWaiting_.blocks().forEachImage(
        stepped.men, block.step.reversed(), [&](BanBlocks::Image back) {
          pass_.from.forEachOfMover(block, [&](const Entry& entry) {
            mills_.forEachRemainder(entry.position.waiting, taken_, [&](PointSet left) {
              raiseShared(ofWaiting_.at(back, left), scoreAfter(entry));
            });
          });
        });
  }

  void reply(const BanBlock& block) {
    findRemainders(bans_, block, pass_.barred.key.sector, Entries::all, remainders_);
    pass_.from.forEachOfWaiting(block, [&](const Entry& entry) {
      const auto follow = [&](PointSet moved, int earned, Ban step) {
        if (earned != taken_) return;
        if (!step) {
          addMove(moved, scoreAfter(entry));
        } else if (step != entry.position.moverBan) {
          addMillToMill(moved, step.reversed(), scoreAfter(entry));
        }
      };
      mills_.forEachMove(pass_.action, flies_, entry.position.mover, block.men, follow);
    });
  }

  /// The positions with two bans that it has found, many of them more than once.
  std::vector<BarredShape::Word> withBoth;

 private:
  static Score scoreAfter(const Entry& entry) {
    return afterMoveBy(entry.position.toMove, entry.score);
  }

  void addMove(PointSet moved, Score score) const {
    for (const Remainder& left : remainders_) {
      if (!left.keepsBan(moved)) {
        raiseShared(pass_.free.bytes[left.placeIn(bans_.layout, pass_.free.shape, moved)], score);
      } else if (left.block != nullptr) {
        raiseShared(ofMover_.entries[left.placeIn(ofMover_.shape, moved)], score);
      }
    }
  }

  void addMillToMill(PointSet moved, Ban back, Score score) {
    ofWaiting_.blocks().forEachImage(moved, back, [&](BanBlocks::Image image) {
      for (const Remainder& left : remainders_) {
        const std::size_t place = ofWaiting_.shape.placeOf(image, left.men);
        if (left.keepsBan(moved)) {
          withBoth.push_back(BarredShape::wordOf(place, left.ban.image(*image.symmetry), score));
        } else {
          raiseShared(ofWaiting_.entries[place], score);
        }
      }
    });
  }

  const BarredArrivalPass& pass_;
  const BanLayout& bans_ = pass_.from.shape.bans;
  const Mills& mills_ = bans_.mills;
  const Sector sector_ = pass_.from.key.sector;
  const int taken_ = sector_.waiting - pass_.barred.key.sector.mover;
  const bool flies_ = bans_.rules.movesAnywhere(sector_.moverLeft());
  const BanTable<Score> ofMover_ = pass_.barred.ofMover();
  const BanTable<Score> ofWaiting_ = pass_.barred.ofWaiting();
  std::vector<Remainder> remainders_;
};

}  // namespace

void runPass(const Engine& engine, const BarredArrivalPass& pass) {
  std::deque<ArrivalWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread) workers.emplace_back(pass);
  const std::vector<BanBlock>& steps = pass.from.shape.mover.blocks->all();
  engine.threads.forEach(
      pass.action == Action::step ? steps.size() : 0,
      [&](std::size_t item, int thread) { workers[thread].takeSteps(steps[item]); });
  const std::vector<BanBlock>& bans = pass.from.shape.waiting.blocks->all();
  engine.threads.forEach(bans.size(),
                         [&](std::size_t item, int thread) { workers[thread].reply(bans[item]); });
  for (const ArrivalWorker& worker : workers) {
    if (!worker.withBoth.empty()) pass.barred.addWithBoth(worker.withBoth);
  }
}

}  // namespace morris
