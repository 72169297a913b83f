#include <tbb/task_arena.h>

#include "solve/reach.h"
#include "solve/reach/reached_bits.h"
#include "solve/sector/layout/distances.h"
#include "solve/sector/running/forward_runner.h"

namespace morris {
namespace {

class MeasuredReach : public Reach, DistanceKeeper {
 public:
  MeasuredReach(const Rules& rules, const SolveOptions& options)
      : work_(withSymmetriesOfPlay(rules), options) {
    tbb::task_arena(work_.threads()).execute([&] {
      runForward(work_, scheduleForward(rules), *this, options);
    });
  }

  bool contains(const Position& position) const override { return isReached(scoreAt(position)); }
  std::optional<int> pliesTo(const Position& position) const override {
    return pliesFromStart(scoreAt(position), position.toMove);
  }

 private:
  using Words = std::vector<BarredShape::Word>;

  struct Table {
    Shape shape;
    std::vector<Score> scores;
    Words barred;
  };

  static Table copyOf(const Matrix& table, const BarredDistances* barred) {
    return {table.shape,
            {table.bytes.begin(), table.bytes.end()},
            barred != nullptr ? barred->words : Words()};
  }

  Score scoreAt(const Position& position) const {
    const auto found = tables_.find(ReachKey::of(work_.rules(), position));
    if (found == tables_.end()) return unreachedScore;
    const Table& table = found->second;
    if (!position.hasBan()) return table.scores[placeOf(layout_, table.shape, position)];
    if (table.barred.empty()) return unreachedScore;
    return BarredShape(*bans_, Sector::of(position))
        .find(position, table.barred.size(), [&](std::size_t at) { return table.barred[at]; });
  }

  void add(const Engine& /*engine*/, ReachKey key, const Matrix& distances,
           const BarredDistances* barred) override {
    tables_.emplace(key, copyOf(distances, barred));
  }
  void save(const SolvedTable& table, const BarredDistances* barred) override {
    saved_.emplace(table.key(), copyOf(table, barred));
  }
  void load(const SolvedTable& table) override {
    std::ranges::copy(saved_.at(table.key()).scores, table.bytes.begin());
  }
  void load(BarredDistances& barred) override {
    barred.words = saved_.at(barred.key.turned()).barred;
  }
  void drop(TableKey key) override { saved_.erase(key); }

  const Workload work_;
  const Layout layout_{work_.board, work_.lanes, RowSets(work_.board, work_.rules().mostMen())};
  const std::unique_ptr<const BanLayout> bans_ = banLayoutOf(work_.rules(), layout_);
  std::map<ReachKey, Table> tables_;
  std::map<TableKey, Table> saved_;
};

}  // namespace

std::unique_ptr<const Reach> measureReach(const Rules& rules, const SolveOptions& options) {
  return std::make_unique<MeasuredReach>(rules, options);
}

}  // namespace morris
