#include "solve/sector/passes/cycle.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "solve/sector/passes/position_pass.h"

namespace morris {
namespace {

/// Once fewer of a side's rows change in a pass, it is quicker to follow single positions.
constexpr double fewChanges = 0.2;
/// How often each row changes, roughly. It serves only to report progress.
constexpr double typicalChanges = 3;

/// The most changes that the threads may list between them.
std::size_t listCapacity(const Shape& shape) { return shape.bytes() / 64; }

CycleSide sideOf(const CycleTables& tables) {
  const Shape& shape = tables.table.shape;
  const ChangeList list(listCapacity(shape) / Threads::count());
  return {.seeds = tables.seeds,
          .table = tables.table,
          .changedRows = std::vector<std::uint8_t>(shape.rows()),
          .certainties = std::vector<std::int32_t>(tables.seeds.shape.rows(), -1),
          .changes = std::vector(Threads::count(), list)};
}

/// The sides of a cycle, which take turns to be worked out.
class Cycle {
 public:
  Cycle(const Engine& engine, std::span<const CycleTables> sectors)
      : engine_(engine), sides_(mapped(sectors, sideOf)) {
    const auto groups = other().table.shape.groups(engine.layout.sets);
    engine.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
      std::ranges::fill(other().table.bytesOf(*groups[item]), drawScore);
    });
    std::ranges::fill(other().changedRows, 1);
  }

  void solve(const std::function<void(double)>& progress) {
    double changes = 0;
    for (double part = 1;; ++pass_) {
      const bool isLastOwed = pass_ + 1 >= allOwedUntil_;
      const bool listsChanges = part < fewChanges && pass_ >= allOwedUntil_;
      const std::uint64_t rows = runPass(engine_, CyclePass{side(), other(), listsChanges});
      if (rows == 0 && isLastOwed) return;
      part = static_cast<double>(rows) / static_cast<double>(side().certainties.size());
      changes += part / static_cast<double>(sides_.size());
      progress(1 - std::exp(-changes / typicalChanges));
      if (listsChanges && finishByPositions()) return;
    }
  }

 private:
  CycleSide& side() { return sides_[pass_ % sides_.size()]; }
  CycleSide& other() { return sides_[(pass_ + 1) % sides_.size()]; }

  /// Returns false if the changes are too many, or grow again. Rows then take over.
  bool finishByPositions() {
    if (std::ranges::all_of(side().changes, &ChangeList::isComplete)) {
      do {
        if (std::ranges::all_of(side().changes, &ChangeList::empty)) return true;
        ++pass_;
      } while (runPass(engine_, PositionPass{side(), other()}));
      for (CycleSide& each : sides_) std::ranges::fill(each.changedRows, 1);
      allOwedUntil_ = pass_ + 1 + sides_.size();
    }
    for (ChangeList& list : side().changes) list.clear();
    return false;
  }

  const Engine& engine_;
  std::vector<CycleSide> sides_;
  std::size_t pass_ = 0;
  /// Before this pass, some side has yet to be worked out in full.
  std::size_t allOwedUntil_ = sides_.size();
};

}  // namespace

// Starts from all draws and passes back and forth until nothing changes. After n passes the values
// are those of the game in which n quiet plies in a row draw, so they settle on the exact ones.
// That visits a position many times where retrograde analysis visits it once, but a vector at a
// stroke and in the cache.
void solveCycle(const Engine& engine, std::span<const CycleTables> sectors,
                const std::function<void(double)>& progress) {
  Cycle(engine, sectors).solve(progress);
}

}  // namespace morris
