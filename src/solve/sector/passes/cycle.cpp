#include "solve/sector/passes/cycle.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "solve/sector/passes/position_pass.h"

namespace morris {
namespace {

/// Single positions are quicker to follow than rows once there are only so many changes for each
/// row of the table, and until there is more than one.
constexpr double fewChanges = 0.42;
/// Changes are first listed when no more than this part of the rows has any.
constexpr double firstListingPart = 0.2;
/// How often each row changes, roughly. It serves only to report progress.
constexpr double typicalChanges = 3;

CycleSide sideOf(const CycleTables& tables) {
  const Shape& shape = tables.table.shape;
  const ChangeList list(shape.rows() / Threads::count());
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
      : engine_(engine), sectors_(sectors), sides_(mapped(sectors, sideOf)) {}

  void solve(const std::function<void(double)>& progress) {
    double changes = 0;
    for (double part = 1;; ++pass_) {
      const bool isLastOwed = pass_ + 1 >= allOwedUntil_;
      const bool listsChanges = part < listingPart_ && pass_ >= allOwedUntil_;
      const std::uint64_t rows =
          runPass(engine_, CyclePass{side(), other(), listsChanges, hint(), pass_ == 0});
      if (rows == 0 && isLastOwed) return;
      part = static_cast<double>(rows) / static_cast<double>(side().certainties.size());
      changes += part / static_cast<double>(sides_.size());
      progress(1 - std::exp(-changes / typicalChanges));
      if (listsChanges && finishByPositions(part)) return;
    }
  }

 private:
  CycleSide& side() { return sides_[pass_ % sides_.size()]; }
  CycleSide& other() { return sides_[(pass_ + 1) % sides_.size()]; }

  /// A table that leads to itself sees further than one ply in a pass, and none can say how far.
  bool givesHints() const { return sides_.size() == 2 && sectors_.front().stretches != nullptr; }

  // Pass 0 finds stretches of 1 ply, pass 1 of up to 2, and so on. But the stretch of a win is odd,
  // unless it ends in a capture that the loser is forced to make. So the first pass puts those off.
  Hint hint() const {
    const auto plies = static_cast<int>(pass_ | 1);
    if (!givesHints() || pass_ == 0 || plies >= deepStretch) return {};
    const int limit = std::min(pliesWithinLimit(engine_.rules, sectors_[pass_ % 2].table.sector, 0),
                               deepPlies - 1);
    return {.stretches = sectors_[pass_ % 2].stretches,
            .longestWin = scoreOf(Value::win((limit - 1) | 1)),
            .stretch = forPreviousMover(scoreOf(storedForm(Stretch::loss(plies - 1))))};
  }

  /// Returns false if the changes are too many, or grow again. Rows then take over.
  bool finishByPositions(double part) {
    double changes = 0;
    for (const ChangeList& list : side().changes) changes += static_cast<double>(list.count());
    const double few = fewChanges * static_cast<double>(side().changedRows.size());
    // Listing is slow, so the next try waits until it is likely to succeed.
    listingPart_ = part * std::min(few / changes, 0.9);
    if (changes <= few && std::ranges::all_of(side().changes, &ChangeList::isComplete)) {
      do {
        if (std::ranges::all_of(side().changes, &ChangeList::empty)) return true;
        ++pass_;
      } while (runPass(engine_, PositionPass{side(), other(), hint()}));
      for (CycleSide& each : sides_) std::ranges::fill(each.changedRows, 1);
      allOwedUntil_ = pass_ + 1 + sides_.size();
    }
    for (ChangeList& list : side().changes) list.clear();
    return false;
  }

  const Engine& engine_;
  std::span<const CycleTables> sectors_;
  std::vector<CycleSide> sides_;
  std::size_t pass_ = 0;
  /// Distances settle in so few passes that single positions are never followed.
  double listingPart_ = engine_.goesForward() ? 0 : firstListingPart;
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
