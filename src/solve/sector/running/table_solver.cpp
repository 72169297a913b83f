#include "solve/sector/running/table_solver.h"

#include <algorithm>

#include "base/stopwatch.h"
#include "base/text.h"
#include "solve/sector/passes/cycle.h"
#include "solve/sector/passes/pass.h"
#include "solve/sector/running/spoilt.h"
#include "solve/sector/running/table_io.h"

namespace morris {

using Lease = TablePool::Lease;

Lease TableSolver::load(Sector sector) {
  Lease table = pool_.create<SolvedTable>(sector);
  const Stopwatch watch(report_.scratchSeconds);
  readBlocks(engine_, *table, fileOf(sector));
  return table;
}

Lease TableSolver::afterQuietStep(Sector sector) {
  const Sector next = sector.after(Action::step);
  if (!engine_.tables.holdsStretches()) return inputs_(next);
  if (canStep(engine_.rules, next)) return load(next);
  const Lease values = inputs_(next);
  Lease stretches = pool_.create<SolvedTable>(next);
  fillWithLastPlies(*stretches, *values);
  return stretches;
}

TableSolver::HeldRoute TableSolver::routeOf(Sector sector, Action action, bool withQuiet) {
  HeldRoute held{.route = {.action = action}};
  for (const Sector next : sectorsAfter(engine_.rules, sector, action, withQuiet)) {
    held.route.tables.at(sector.waiting - next.mover) =
        held.leases.emplace_back(inputs_(next)).get();
  }
  return held;
}

TableSolver::SeedLease TableSolver::seedsOf(Sector sector, std::span<const Action> actions,
                                            bool leavesQuietSteps, const Seeds* stretches) {
  SeedLease seeds;
  for (const Action action : actions) {
    const HeldRoute held = routeOf(sector, action, !leavesQuietSteps || action == Action::place);
    SeedPass pass = {
        .sector = sector, .stretches = stretches, .route = held.route, .isFirst = !seeds};
    if (!seeds) seeds = pool_.create<Seeds>(sector);
    if (engine_.tables.holdsStretches()) {
      pass.stretches = seeds.get();
    } else {
      pass.values = seeds.get();
    }
    const Stopwatch watch(action == Action::place ? report_.placingSeconds
                                                  : report_.capturesSeconds);
    runPass(engine_, pass);
  }
  if (bans_ != nullptr && canStep(engine_.rules, sector)) {
    bans_->raise(engine_, *seeds, engine_.tables.kind);
    if (stretches != nullptr) bans_->raise(engine_, *stretches, TableKind::stretches);
  }
  return seeds;
}

TableSolver::Solution TableSolver::solve(const Job& job, std::vector<SeedLease> seeds,
                                         const std::function<void(double)>& progress) {
  const Method method = methodFor(engine_.rules, job.sector, onDisk_);
  if (method == Method::cycle) return solveByPasses(job.outputs, std::move(seeds), progress);
  if (method == Method::fillIn) return {.tables = {fillIn(job.sector)}};
  if (!isInCycle(engine_.rules, job.sector)) return {.tables = {solveByOnePass(job.sector)}};
  return {.tables = solveFromOneSide(job)};
}

std::vector<Lease> TableSolver::solveFromOneSide(const Job& job) {
  const auto stored = std::ranges::find_if(
      job.outputs, [&](Sector sector) { return holds(onDisk_, sector, Storage::whole); });
  const Lease known = stored != job.outputs.end() ? load(*stored) : nullptr;
  return mapped(job.outputs, [&](Sector sector) {
    return known && sector == known->sector ? known : solveByOnePass(sector, known.get());
  });
}

// The pass reads nonsense where values are left out, but not for the positions that are wanted.
Lease TableSolver::fillIn(Sector sector) {
  Lease table = load(sector);
  copyLeftOut(engine_, *table, *solveByOnePass(sector, table.get()));
  return table;
}

Lease TableSolver::solveByOnePass(Sector sector, const SolvedTable* next) {
  const std::vector<Action> actions = actionsIn(engine_.rules, sector);
  const bool steps = canStep(engine_.rules, sector);
  // Captures end a stretch and quiet steps do not, so they cannot share a pass. Nor can they
  // where some captures are added to the seeds afterwards.
  const bool stepsApart = engine_.tables.holdsStretches() || (steps && bans_ != nullptr);
  const std::size_t seeded = stepsApart || actions.empty() ? actions.size() : actions.size() - 1;
  const auto seeds = seedsOf(sector, std::span(actions).first(seeded), stepsApart);
  HeldRoute held{.route = {.triesCaptures = !stepsApart}};
  if (!stepsApart && !actions.empty()) held = routeOf(sector, actions.back(), !steps);
  if (steps && next == nullptr) next = held.leases.emplace_back(afterQuietStep(sector)).get();
  if (steps) held.route.tables[0] = next;
  Lease table = pool_.create<SolvedTable>(sector);
  const Stopwatch watch(sector.isPlacing() ? report_.placingSeconds : report_.movingSeconds);
  runPass(engine_, SinglePass{.target = *table,
                              .route = held.route,
                              .seeds = seeds.get(),
                              .marksSpoilt = pool_.hasMarks() && !steps});
  if (engine_.rules.firstManNotOn != 0 && sector == Sector::of(Position::start(engine_.rules))) {
    applyOpeningBan(*table, *held.route.quiet());
  }
  return table;
}

// The ban need not be symmetric, but it concerns a single position.
void TableSolver::applyOpeningBan(const SolvedTable& start,
                                  const SolvedTable& afterFirstMan) const {
  const Rules& rules = engine_.rules;
  const PointSet allowed = rules.board.points() & ~rules.firstManNotOn & ~rules.noPlacingOn;
  const bool hasMarks = pool_.hasMarks();
  Score best = 0;
  Score underLimit = 0;
  for (const Point bit : PointsOf(engine_.layout.board.numberings.front().ofSet(allowed))) {
    const Score& move = afterFirstMan.at(engine_.layout, 0, only(bit));
    best = std::max(best, move);
    underLimit = std::max(underLimit, hasMarks && afterFirstMan.isSpoilt(move) ? drawScore : move);
  }
  Score& own = start.at(engine_.layout, 0, 0) = forPreviousMover(best);
  if (hasMarks) start.mark(own, isSpoilt(best, underLimit));
}

TableSolver::Solution TableSolver::solveByPasses(const std::vector<Sector>& sectors,
                                                 std::vector<SeedLease> seeds,
                                                 const std::function<void(double)>& progress) {
  Solution solution;
  std::vector<const Seeds*> ofStretches(sectors.size());
  for (std::size_t side = seeds.size(); side < sectors.size(); ++side) {
    const Sector sector = sectors[side];
    if (seedsStretches_)
      ofStretches[side] = solution.stretchSeeds.emplace_back(pool_.create<Seeds>(sector)).get();
    seeds.push_back(seedsOf(sector, actionsIn(engine_.rules, sector), true, ofStretches[side]));
  }
  std::vector<CycleTables> sides;
  sides.reserve(sectors.size());
  for (std::size_t side = 0; side < sectors.size(); ++side) {
    const Lease& table = solution.tables.emplace_back(pool_.create<SolvedTable>(sectors[side]));
    sides.push_back({*seeds[side], *table, ofStretches[side]});
  }
  const Stopwatch watch(engine_.tables.holdsStretches() ? report_.stretchesSeconds
                                                        : report_.movingSeconds);
  solveCycle(engine_, sides, progress);
  return solution;
}

}  // namespace morris
