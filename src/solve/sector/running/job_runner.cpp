#include "solve/sector/running/job_runner.h"

#include <algorithm>

#include "base/stopwatch.h"
#include "base/text.h"
#include "solve/sector/passes/cycle.h"
#include "solve/sector/passes/pass.h"
#include "solve/sector/running/deep_values.h"
#include "solve/sector/running/table_io.h"

namespace morris {

using Lease = TablePool::Lease;

Lease JobRunner::load(Sector sector) {
  Lease table = pool_.create<SolvedTable>(sector);
  const Stopwatch watch(report_.scratchSeconds);
  readBlocks(engine_, *table, TableFile(report_.folder, TableId(engine_.rules, sector)));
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
                                                bool isCycle) {
  std::shared_ptr<const Seeds> seeds;
  for (const Action action : actions) {
    const HeldRoute held = routeOf(sector, action, !isCycle || action == Action::place);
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
  const auto seeds = seedsOf(sector, std::span(actions).first(actions.size() > 1 ? 1 : 0), false);
  const bool readsPart = part != nullptr && canStep(engine_.rules, sector);
  HeldRoute held = actions.empty() ? HeldRoute() : routeOf(sector, actions.back(), !readsPart);
  if (readsPart) held.route.tables[0] = part;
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

std::size_t JobRunner::write(const std::vector<Lease>& tables, const Workload& work) {
  const auto isMissing = [&](const Lease& table) { return work.missing().contains(table->sector); };
  if (std::ranges::none_of(tables, isMissing)) return 0;
  std::map<Sector, ScoreCounts> counts;
  std::map<Sector, DeepList> deep;
  {
    const Stopwatch watch(report_.countingSeconds);
    for (const Lease& table : tables) counts[table->sector] = countScores(engine_, *table);
    if (std::ranges::any_of(counts, [](const auto& its) { return hasDeep(its.second); })) {
      const auto all = mapped(tables, [](const Lease& table) { return table.get(); });
      deep = deepValuesOf(engine_, all, report_.folder);
    }
  }
  const Stopwatch watch(report_.storingSeconds);
  const SplitBoard& board = engine_.layout.board;
  for (const Lease& table : tables) {
    if (!isMissing(table)) continue;
    const TableId id(engine_.rules, table->sector);
    const Storage storage = work.storageOf(id.sector);
    if (storage == Storage::counts) {
      TableWriter(report_.folder, id, {}, 0)
          .finish(counts[id.sector], deep[id.sector], work.format());
      continue;
    }
    TableWriter writer(report_.folder, id, board.numberings,
                       board.classes(board.lanePoints | board.rowPoints, id.sector.mover));
    writeBlocks(engine_, *table, id, storage, writer);
    writer.finish(counts[id.sector], deep[id.sector], work.format());
  }
  return std::ranges::count_if(tables, isMissing);
}

}  // namespace morris
