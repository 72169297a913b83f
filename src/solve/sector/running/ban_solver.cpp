#include "solve/sector/running/ban_solver.h"

#include "base/pages.h"
#include "base/stopwatch.h"
#include "solve/sector/bans/mover_passes.h"
#include "solve/sector/passes/pass.h"
#include "solve/sector/running/schedule.h"

namespace morris {
namespace {

template <class Entry>
constexpr Side barredSideOf = std::is_same_v<Entry, BarredWaiting> ? Side::waiting : Side::mover;

}  // namespace

BanSolver::BanSolver(const Rules& rules, const Layout& layout, TablePool& pool,
                     ScratchFile& scratch, SolveReport& report)
    : layout_(rules, layout),
      afterSteps_(sectorsWithWaitingBans(rules)),
      pool_(pool),
      scratch_(scratch),
      report_(report) {}

BanShape BanSolver::shapeOf(Sector sector, Side barred) const {
  return barred == Side::mover ? layout_.ofMover(sector) : layout_.ofWaiting(sector);
}

template <class Entry>
BanTable<Entry> BanSolver::create(Sector sector, TableKind kind) {
  kept_[{sector, kind, barredSideOf<Entry>}].bytes = roundedUp(
      shapeOf(sector, barredSideOf<Entry>).size() * sizeof(Entry) + 1, Descriptor::pageBytes);
  return find<Entry>(sector, kind);
}

template <class Entry>
BanTable<Entry> BanSolver::find(Sector sector, TableKind kind) {
  const auto found = kept_.find({sector, kind, barredSideOf<Entry>});
  if (found == kept_.end()) return {};
  Kept& kept = found->second;
  if (!kept.memory) {
    kept.memory = freshPages(kept.bytes);
    if (kept.copy) kept.copy->readInto({kept.memory.get(), kept.bytes});
  }
  return {shapeOf(sector, barredSideOf<Entry>), reinterpret_cast<Entry*>(kept.memory.get()),
          kept.memory};
}

void BanSolver::startCopy(Sector sector, TableKind kind, Side barred) {
  Kept& kept = kept_.at({sector, kind, barred});
  if (kept.bytes < ScratchFile::chunkBytes || !pool_.isWanted(sector)) return;
  kept.copy =
      std::make_unique<ScratchFile::Copy>(scratch_, std::span(kept.memory.get(), kept.bytes));
}

void BanSolver::freeMemory(const std::set<Sector>& wanted) {
  for (auto& [key, kept] : kept_) {
    if (!kept.copy || wanted.contains(std::get<Sector>(key))) continue;
    kept.copy->finish();
    kept.memory.reset();
  }
}

BanValues BanSolver::valuesOf(Sector sector) {
  return {find<Score>(sector, TableKind::toEnd), find<BarredWaiting>(sector, TableKind::toEnd)};
}

void BanSolver::finishJob() {
  const Stopwatch watch(report_.bansSeconds);
  std::erase_if(kept_,
                [&](const auto& its) { return !pool_.isWanted(std::get<Sector>(its.first)); });
  freeMemory({});
}

void BanSolver::raise(const Engine& engine, const Seeds& seeds, TableKind kind) {
  const Stopwatch watch(report_.bansSeconds);
  const Sector sector = seeds.sector;
  MillToMillPass pass = {.steps = create<Score>(sector, kind), .next = {}, .kind = kind};
  for (const Sector next : sectorsAfter(layout_.rules, sector, Action::step, sector.waiting == 0))
    pass.next.at(sector.waiting - next.mover) = find<BarredWaiting>(next, kind);
  runPass(engine, layout_.mills, pass);
  runPass(engine, ExchangePass{seeds, pass.steps});
  freeMemory({});
}

void BanSolver::solve(const Engine& engine, std::span<const Sector> sectors,
                      const Inputs& afterQuietStep, const Inputs& values,
                      const OwnScore::IsDrawn& isDrawn) {
  const Stopwatch watch(report_.bansSeconds);
  for (const Sector sector : sectors) {
    if (!canStep(layout_.rules, sector)) continue;
    const TablePool::Lease next = afterQuietStep(sector);
    const auto quiet = pool_.create<Seeds>(sector);
    runPass(engine, SeedPass{.sector = sector,
                             .values = quiet.get(),
                             .route = {.tables = {next.get()}, .triesCaptures = false}});
    runPass(engine, MoverBanPass{*quiet, find<Score>(sector, engine.tables.kind), isDrawn});
    startCopy(sector, engine.tables.kind, Side::mover);
  }
  for (const Sector sector : sectors) {
    if (afterSteps_.contains(sector)) solveWaiting(engine, sector, afterQuietStep, values, isDrawn);
  }
}

void BanSolver::solveWaiting(const Engine& engine, Sector sector, const Inputs& afterQuietStep,
                             const Inputs& values, const OwnScore::IsDrawn& isDrawn) {
  const TableKind kind = engine.tables.kind;
  freeMemory({sector.after(Action::step)});
  WaitingBanPass pass = {
      .sector = sector, .target = create<BarredWaiting>(sector, kind), .isDrawn = isDrawn};
  // The step that leads here ends its stretch, unless there was no man to take.
  if (kind == TableKind::stretches && sector.mover > 0)
    pass.values = find<BarredWaiting>(sector, TableKind::toEnd);
  std::vector<TablePool::Lease> held;
  for (const Action action : actionsIn(layout_.rules, sector)) {
    Sequels& sequels = pass.actions.emplace_back(Sequels{action});
    for (const Sector next : sectorsAfter(layout_.rules, sector, action, true)) {
      const int taken = sector.waiting - next.mover;
      const bool steps = action == Action::step;
      held.push_back(steps && taken == 0 ? afterQuietStep(sector) : values(next));
      sequels.byTaken.at(taken) = {
          .free = held.back().get(),
          .moverBans = find<Score>(next, kind),
          .waitingBans = steps && taken > 0 ? find<BarredWaiting>(next, kind) : WaitingBans()};
    }
  }
  runPass(engine, layout_, pass);
  startCopy(sector, kind, Side::waiting);
}

}  // namespace morris
