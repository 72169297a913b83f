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
  struct Table {
    Shape shape;
    std::vector<Score> scores;
  };

  Score scoreAt(const Position& position) const {
    const auto found = tables_.find(ReachKey::of(work_.rules(), position));
    if (found == tables_.end()) return unreachedScore;
    return found->second.scores[placeOf(layout_, found->second.shape, position)];
  }

  void add(const Engine& /*engine*/, ReachKey key, const Matrix& distances) override {
    tables_.emplace(key, Table{distances.shape, {distances.bytes.begin(), distances.bytes.end()}});
  }
  void save(const SolvedTable& table) override {
    saved_[table.key()].assign(table.bytes.begin(), table.bytes.end());
  }
  void load(const SolvedTable& table) override {
    std::ranges::copy(saved_.at(table.key()), table.bytes.begin());
  }
  void drop(TableKey key) override { saved_.erase(key); }

  const Workload work_;
  const Layout layout_{work_.board, work_.lanes, RowSets(work_.board, work_.rules().mostMen())};
  std::map<ReachKey, Table> tables_;
  std::map<TableKey, std::vector<Score>> saved_;
};

}  // namespace

std::unique_ptr<const Reach> measureReach(const Rules& rules, const SolveOptions& options) {
  return std::make_unique<MeasuredReach>(rules, options);
}

}  // namespace morris
