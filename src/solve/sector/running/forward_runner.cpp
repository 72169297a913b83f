#include "solve/sector/running/forward_runner.h"

#include <algorithm>

#include "base/text.h"
#include "solve/sector/bans/arrival_pass.h"
#include "solve/sector/bans/mover_passes.h"
#include "solve/sector/layout/distances.h"
#include "solve/sector/passes/cycle.h"
#include "solve/sector/passes/pass.h"

namespace morris {
namespace {

/// A table is named for the side that takes a move back, so that of a position is its turned() one.
/// As seeds it has the side to move first, and as a solved table it is what the job passes on.
class ForwardRunner {
 public:
  ForwardRunner(const Workload& work, const std::vector<ForwardJob>& jobs, DistanceKeeper& keeper,
                const SolveOptions& options)
      : work_(work), jobs_(jobs), keeper_(keeper), options_(options) {}

  void run() {
    double total = 0;
    for (const ForwardJob& job : jobs_) total += effortOf(job);
    double done = 0;
    for (std::size_t number = 0; number < jobs_.size(); ++number) {
      const ForwardJob& job = jobs_[number];
      const auto progress = [&](double part) {
        if (options_.onProgress) options_.onProgress((done + part * effortOf(job)) / total);
      };
      progress(0);
      workOut(job, progress);
      pool_.finishJob(number);
      for (const TableKey input : job.inputs) {
        if (!pool_.isWanted(input)) keeper_.drop(input);
      }
      done += effortOf(job);
    }
  }

 private:
  using Lease = TablePool::Lease;
  using SeedLease = std::shared_ptr<const Seeds>;

  /// The positions of a sector with one side to move.
  struct Output {
    TableKey key;
    SeedLease seeds;
    std::unique_ptr<BarredDistances> barred;  ///< null in a game with no bans
    Lease table;                              ///< to pass on
  };

  std::uint64_t bytesOf(TableKey key) const {
    return SolvedTable::shapeOf(layout_, key.sector).bytes();
  }

  double effortOf(const ForwardJob& job) const {
    constexpr double slownessOfCycle = 5;
    return static_cast<double>(bytesOf(job.outputs.front())) *
           (job.outputs.size() > 1 ? slownessOfCycle : 1);
  }

  std::uint64_t slotBytes() const {
    std::uint64_t bytes = work_.slotBytes();
    for (const ForwardJob& job : jobs_) {
      for (const TableKey key : job.outputs)
        bytes = std::max({bytes, bytesOf(key), bytesOf(key.turned())});
    }
    return bytes;
  }

  /// As much memory as the solve has, but for a slot that is left to the keeper.
  std::uint64_t slots() const {
    return std::max<std::uint64_t>(TablePool::fewestSlots(rules_),
                                   (work_.slots() - 1) * work_.slotBytes() / slotBytes());
  }

  void keep(const Lease& table) {
    pool_.keep(table, [this](const SolvedTable& room) { keeper_.load(room); });
  }

  Lease input(TableKey key) {
    if (Lease kept = pool_.find(key)) return kept;
    Lease table = pool_.create<SolvedTable>(key);
    keeper_.load(*table);
    keep(table);
    return table;
  }

  SeedLease unreached(TableKey key) {
    SeedLease seeds = pool_.create<Seeds>(key.turned());
    const auto groups = seeds->shape.groups(layout_.sets);
    engine_.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
      std::ranges::fill(seeds->bytesOf(*groups[item]), unreachedScore);
    });
    return seeds;
  }

  /// Raises the target by the moves from that table whose lines earn so many men.
  void takeBack(const Matrix& target, const Arrival& arrival, const SolvedTable& before, int earned,
                bool isFirst = false) const {
    const Route route = {
        .action = arrival.action, .tables = {&before}, .triesCaptures = false, .earned = earned};
    const Sector sector = arrival.from.sector.after(arrival.action).after(Action::step);
    runPass(engine_,
            SeedPass{.sector = sector, .values = &target, .route = route, .isFirst = isFirst});
  }

  void arrive(const Seeds& seeds, const Arrival& arrival) {
    const Lease before = input(arrival.from.turned());
    if (arrival.taken == 0) {
      takeBack(seeds, arrival, *before, 0);
      return;
    }
    const Lease beforeCapture =
        pool_.create<SolvedTable>(arrival.from.sector.after(arrival.action));
    for (int earned = arrival.taken; earned <= rules_.mostTaken(); ++earned) {
      takeBack(*beforeCapture, arrival, *before, earned, true);
      runPass(engine_, RestoringPass{seeds, *beforeCapture, earned});
    }
  }

  /// With all that earlier jobs lead to.
  Output startOutput(const ForwardJob& job, TableKey key) {
    const SeedLease seeds = unreached(key);
    Output output = {key, seeds, bans_ ? std::make_unique<BarredDistances>(*bans_, key) : nullptr};
    for (const Arrival& arrival : job.arrivals) {
      if (arrival.to != key || std::ranges::count(job.outputs, arrival.from) > 0) continue;
      arrive(*seeds, arrival);
      if (!bans_) continue;
      BarredDistances before(*bans_, arrival.from);
      keeper_.load(before);
      runPass(engine_, BarredArrivalPass{before, arrival.action, *seeds, *output.barred});
    }
    const Position start = Position::start(rules_);
    const Permutation& bits = layout_.board.numberings.front();
    if (key == Sector::of(start))
      seeds->at(layout_, bits.ofSet(start.mover), bits.ofSet(start.waiting)) = startScore;
    if (key == TableKey(Sector::of(start).after(Action::place), Colour::black)) {
      for (const Point bit : PointsOf(bits.ofSet(rules_.firstManNotOn)))
        seeds->at(layout_, 0, only(bit)) = unreachedScore;
    }
    return output;
  }

  Lease passedOn(const Seeds& seeds, Lease table = nullptr) {
    if (!table) table = pool_.create<SolvedTable>(seeds.key());
    runPass(engine_, SinglePass{*table, {.triesCaptures = false}, &seeds});
    return table;
  }

  // No ban outlasts two quiet steps, so the passes of a cycle need know of none.
  void stepOutOfBans(const ForwardJob& job, std::vector<Output>& sides) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      const Output& next = sides[1 - side];
      runPass(engine_,
              BarredArrivalPass{*sides[side].barred, Action::step, *next.seeds, *next.barred});
    }
    for (const Arrival& arrival : job.arrivals) {
      const auto from = std::ranges::find(sides, arrival.from, &Output::key);
      if (from == sides.end() || from->barred->shape.mover.size() == 0) continue;
      const SeedLease withBan = unreached(from->key);
      // The pass changes the entries, and these are still to be stored.
      const MoverBans own = from->barred->ofMover();
      std::vector<Score> copy(own.entries, own.entries + own.shape.size());
      runPass(engine_, ExchangePass{*withBan, {own.shape, copy.data()}});
      takeBack(*std::ranges::find(sides, arrival.to, &Output::key)->seeds, arrival,
               *passedOn(*withBan), 0);
    }
  }

  void settleCycle(const ForwardJob& job, std::vector<Output>& sides,
                   const std::function<void(double)>& progress) {
    if (bans_) stepOutOfBans(job, sides);
    std::vector<CycleTables> cycle;
    for (Output& side : sides) {
      side.table = pool_.create<SolvedTable>(side.seeds->key());
      cycle.push_back({*side.seeds, *side.table});
    }
    solveCycle(engine_, cycle, progress);
  }

  /// A side with a ban has all its moves but one, so later jobs read such a position as the one
  /// with no ban. Only its steps from mill to mill are passed on apart.
  void prepareToPassOn(Output& output) {
    const bool hasBans = output.barred && output.barred->shape.mover.size() > 0;
    if (hasBans) runPass(engine_, ExchangePass{*output.seeds, output.barred->ofMover()});
    if (hasBans || !output.table) output.table = passedOn(*output.seeds, output.table);
  }

  void addWinningLines(const ForwardJob& job, TableKey key, const std::vector<Output>& outputs) {
    const SeedLease lines = unreached(key);
    for (const Arrival& arrival : job.arrivals) {
      if (arrival.to != key) continue;
      const auto own = std::ranges::find(outputs, arrival.from, &Output::key);
      takeBack(*lines, arrival, own != outputs.end() ? *own->table : *input(arrival.from.turned()),
               1);
    }
    keeper_.add(engine_, {key, true}, *lines, nullptr);
  }

  void workOut(const ForwardJob& job, const std::function<void(double)>& progress) {
    auto outputs = mapped(job.outputs, [&](TableKey key) { return startOutput(job, key); });
    if (outputs.size() > 1) settleCycle(job, outputs, progress);
    for (Output& output : outputs) {
      keeper_.add(engine_, {output.key}, *output.seeds, output.barred.get());
      if (pool_.isWanted(output.key.turned())) prepareToPassOn(output);
      output.seeds.reset();
    }
    for (const TableKey key : job.outputs) {
      if (!rules_.captures()) addWinningLines(job, key, outputs);
    }
    for (const Output& output : outputs) {
      if (!pool_.isWanted(output.key.turned())) continue;
      keeper_.save(*output.table, output.barred.get());
      keep(output.table);
    }
  }

  const Workload& work_;
  const Rules& rules_ = work_.rules();
  const std::vector<ForwardJob>& jobs_;
  DistanceKeeper& keeper_;
  const SolveOptions& options_;
  const Layout layout_{work_.board, work_.lanes, RowSets(work_.board, rules_.mostMen())};
  const std::unique_ptr<const BanLayout> bans_ = banLayoutOf(rules_, layout_);
  ProgramCache programs_{work_.board, work_.lanes, Direction::forward};
  const Engine engine_{
      work_.parts().front().tables, layout_, programs_, work_.kernels, {options_.stop}};
  SolveReport report_;
  ScratchFile scratch_{options_, report_};
  TablePool pool_{layout_, false, slots(), slotBytes(), readersOf(jobs_), scratch_, report_};
};

}  // namespace

void runForward(const Workload& work, const std::vector<ForwardJob>& jobs, DistanceKeeper& keeper,
                const SolveOptions& options) {
  ForwardRunner(work, jobs, keeper, options).run();
}

}  // namespace morris
