#include "solve/sector/running/job_runner.h"

#include <algorithm>

#include "base/stopwatch.h"
#include "base/text.h"
#include "solve/sector/passes/cycle.h"
#include "solve/sector/passes/pass.h"
#include "solve/sector/running/deep_values.h"
#include "solve/sector/running/table_io.h"
#include "store/table_folder.h"

namespace morris {

using Lease = TablePool::Lease;

Lease JobRunner::load(Sector sector) {
  Lease table = pool_.create<SolvedTable>(sector);
  const Stopwatch watch(report_.scratchSeconds);
  readBlocks(engine_, *table, TableFile(filesOf(report_.folder), TableId(engine_.tables, sector)));
  return table;
}

Lease JobRunner::input(Sector sector) {
  if (Lease kept = pool_.find(sector)) return kept;
  Lease table = load(sector);
  pool_.keep(table, true);
  return table;
}

JobRunner::HeldRoute JobRunner::routeOf(Sector sector, Action action, bool withQuiet) {
  HeldRoute held{.route = {.action = action}};
  for (const Sector next : sectorsAfter(engine_.rules, sector, action, withQuiet)) {
    held.route.tables.at(sector.waiting - next.mover) = held.leases.emplace_back(input(next)).get();
  }
  return held;
}

std::shared_ptr<const Seeds> JobRunner::seedsOf(Sector sector, std::span<const Action> actions,
                                                bool leavesQuietSteps) {
  std::shared_ptr<const Seeds> seeds;
  for (const Action action : actions) {
    const HeldRoute held = routeOf(sector, action, !leavesQuietSteps || action == Action::place);
    const Seeds* earlier = seeds.get();
    if (!seeds) seeds = pool_.create<Seeds>(sector);
    const Stopwatch watch(action == Action::place ? report_.placingSeconds
                                                  : report_.capturesSeconds);
    runPass(engine_, SeedPass{.target = *seeds, .route = held.route, .seeds = earlier});
  }
  return seeds;
}

std::vector<Lease> JobRunner::solve(const Job& job, const std::function<void(double)>& progress) {
  if (job.method == Job::Method::cycle) return solveByPasses(job.outputs, progress);
  return {job.method == Job::Method::fillIn ? fillIn(job.sector) : solveByOnePass(job.sector)};
}

// The pass reads nonsense where values are left out, but not for the positions that are wanted.
Lease JobRunner::fillIn(Sector sector) {
  Lease table = load(sector);
  copyLeftOut(engine_, *table, *solveByOnePass(sector, table.get()));
  return table;
}

Lease JobRunner::solveByOnePass(Sector sector, const SolvedTable* part) {
  const std::vector<Action> actions = actionsIn(engine_.rules, sector);
  const bool steps = canStep(engine_.rules, sector);
  // Captures end a stretch and quiet steps do not, so they cannot share a pass.
  const bool stepsApart = steps && engine_.tables.holdsStretches();
  const std::size_t seeded = stepsApart || actions.empty() ? actions.size() : actions.size() - 1;
  const auto seeds = seedsOf(sector, std::span(actions).first(seeded), stepsApart);
  HeldRoute held{.route = {.triesCaptures = !stepsApart}};
  if (!stepsApart && !actions.empty()) held = routeOf(sector, actions.back(), !steps);
  if (steps) {
    held.route.tables[0] =
        part != nullptr ? part : held.leases.emplace_back(input(sector.after(Action::step))).get();
  }
  Lease table = pool_.create<SolvedTable>(sector);
  const Stopwatch watch(sector.isPlacing() ? report_.placingSeconds : report_.movingSeconds);
  runPass(engine_, SinglePass{.target = *table, .route = held.route, .seeds = seeds.get()});
  if (engine_.rules.firstManNotOn != 0 && sector == Sector::of(Position::start(engine_.rules))) {
    applyBan(*table, *held.route.quiet());
  }
  return table;
}

// The ban need not be symmetric, but it concerns a single position.
void JobRunner::applyBan(const SolvedTable& start, const SolvedTable& afterFirstMan) const {
  const Rules& rules = engine_.rules;
  const PointSet allowed = rules.board.points() & ~rules.firstManNotOn & ~rules.noPlacingOn;
  Score best = 0;
  for (const Point bit : PointsOf(engine_.layout.board.numberings.front().ofSet(allowed))) {
    best = std::max(best, afterFirstMan.at(engine_.layout, 0, only(bit)));
  }
  if (const auto limit = engine_.tables.stretchLimit()) best = aged(settled(best), *limit);
  start.at(engine_.layout, 0, 0) = forPreviousMover(best);
}

std::vector<Lease> JobRunner::solveByPasses(const std::vector<Sector>& sectors,
                                            const std::function<void(double)>& progress) {
  const auto seeds = mapped(sectors, [&](Sector sector) {
    return seedsOf(sector, actionsIn(engine_.rules, sector), true);
  });
  std::vector<Lease> tables;
  std::vector<CycleTables> sides;
  sides.reserve(seeds.size());
  for (const auto& its : seeds) {
    sides.push_back({*its, *tables.emplace_back(pool_.create<SolvedTable>(its->sector))});
  }
  const Stopwatch watch(report_.movingSeconds);
  solveCycle(engine_, sides, progress);
  return tables;
}

std::map<Sector, DeepList> JobRunner::deepValues(const std::vector<Lease>& tables) {
  const Sector first = tables.front()->sector;
  const Sector next = first.after(Action::step);
  const bool readsOther = engine_.tables.holdsStretches() && tables.size() == 1 && next != first &&
                          canStep(engine_.rules, first);
  const Lease other = readsOther ? input(next) : nullptr;
  const auto own = mapped(tables, [](const Lease& table) { return table.get(); });
  return deepValuesOf(engine_, own, other.get(), report_.folder);
}

std::size_t JobRunner::finish(const std::vector<Lease>& tables, const Workload& work) {
  const auto isMissing = [&](const Lease& table) { return work.missing().contains(table->sector); };
  const bool cutsDeep = engine_.tables.stretchLimit() >= deepStretch;
  if (std::ranges::none_of(tables, isMissing) && !cutsDeep) return 0;
  std::map<Sector, ScoreCounts> counts;
  std::map<Sector, DeepList> deep;
  {
    const Stopwatch watch(report_.countingSeconds);
    const auto count = [&] {
      for (const Lease& table : tables) counts[table->sector] = countScores(engine_, *table);
    };
    count();
    if (std::ranges::any_of(counts, [](const auto& its) { return hasDeep(its.second); })) {
      deep = deepValues(tables);
      if (cutsDeep) count();
    }
  }
  const Stopwatch watch(report_.storingSeconds);
  const SplitBoard& board = engine_.layout.board;
  for (const Lease& table : tables) {
    if (!isMissing(table)) continue;
    const TableId id(engine_.tables, table->sector);
    const Storage storage = work.storageOf(id.sector);
    if (storage == Storage::counts) {
      TableWriter(report_.folder, id, {}, 0).finish(counts[id.sector], deep[id.sector]);
      continue;
    }
    TableWriter writer(report_.folder, id, board.numberings,
                       board.classes(board.lanePoints | board.rowPoints, id.sector.mover));
    writeBlocks(engine_, *table, id, storage, writer);
    writer.finish(counts[id.sector], deep[id.sector]);
  }
  return std::ranges::count_if(tables, isMissing);
}

}  // namespace morris
