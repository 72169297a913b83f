#include "solve/sector/running/ban_solver.h"

#include "base/stopwatch.h"
#include "solve/sector/bans/mover_passes.h"
#include "solve/sector/passes/pass.h"
#include "solve/sector/running/schedule.h"

namespace morris {

BanSolver::BanSolver(const Rules& rules, const Layout& layout, TablePool::Readers readers,
                     TablePool& pool, ScratchFile& scratch, SolveReport& report)
    : rules_(rules),
      layout_(layout),
      afterSteps_(sectorsWithWaitingBans(rules)),
      readers_(std::move(readers)),
      pool_(pool),
      scratch_(scratch),
      report_(report) {}

template <class Table>
std::shared_ptr<const Table> BanSolver::create(Sector sector) {
  // The side with the ban comes first.
  const Sector seen = std::is_same_v<Table, MoverBans> ? sector : sector.after(Action::step);
  const bool flies = rules_.movesAnywhere(seen.moverLeft());
  const BanBlocks& blocks =
      blocks_.try_emplace({seen.mover, flies}, layout_, mills_, seen.mover, flies).first->second;
  return std::make_shared<const Table>(blocks, rules_.board.size() - seen.mover - 1, seen.waiting);
}

template <class Table>
std::shared_ptr<const Table> BanSolver::find(Key key) {
  auto& shelf = std::get<Shelf<Table>>(shelves_);
  const auto found = shelf.find(key);
  if (found == shelf.end()) return nullptr;
  Kept<Table>& kept = found->second;
  if (!kept.table) {
    kept.table = create<Table>(key.first);
    scratch_.read(kept.table->bytes(), kept.chunks);
  }
  return kept.table;
}

template <class Table>
void BanSolver::keep(Key key, std::shared_ptr<const Table> table) {
  Kept<Table>& kept = std::get<Shelf<Table>>(shelves_)[key];
  kept.table = std::move(table);
  const std::span<std::uint8_t> bytes = kept.table->bytes();
  if (bytes.size() < ScratchFile::chunkBytes) return;
  kept.chunks = scratch_.reserve(bytes.size());
  kept.writing = scratch_.startWriting(bytes, kept.chunks);
}

void BanSolver::freeMemory(const std::set<Sector>& wanted) {
  const auto free = [&](auto& shelf) {
    for (auto& [key, kept] : shelf) {
      if (kept.chunks.empty() || wanted.contains(key.first)) continue;
      if (kept.writing.valid()) kept.writing.get();
      kept.table.reset();
    }
  };
  std::apply([&](auto&... shelves) { (free(shelves), ...); }, shelves_);
}

void BanSolver::finishJob(std::size_t number) {
  const Stopwatch watch(report_.bansSeconds);
  for (auto& [key, jobs] : readers_) jobs.erase(number);
  const auto forget = [&](auto& shelf) {
    for (auto entry = shelf.begin(); entry != shelf.end();) {
      if (!readers_[entry->first.first].empty()) {
        ++entry;
        continue;
      }
      entry->second.writing = {};
      scratch_.release(entry->second.chunks);
      entry = shelf.erase(entry);
    }
  };
  std::apply([&](auto&... shelves) { (forget(shelves), ...); }, shelves_);
  freeMemory({});
}

void BanSolver::raise(const Engine& engine, const Seeds& seeds, TableKind kind) {
  const Stopwatch watch(report_.bansSeconds);
  const Sector sector = seeds.sector;
  const auto barred = begun_[{sector, kind}] = create<MoverBans>(sector);
  MillToMillPass pass = {.seeds = seeds, .barred = *barred, .next = {}, .kind = kind};
  std::vector<std::shared_ptr<const WaitingBans>> held;
  for (const Sector next : sectorsAfter(rules_, sector, Action::step, sector.waiting == 0))
    pass.next.at(sector.waiting - next.mover) =
        held.emplace_back(find<WaitingBans>({next, kind})).get();
  runPass(engine, mills_, pass);
  freeMemory({});
}

void BanSolver::solve(const Engine& engine, std::span<const Sector> sectors,
                      const Inputs& afterQuietStep, const Inputs& values,
                      const OwnScore::IsDrawn& isDrawn) {
  const Stopwatch watch(report_.bansSeconds);
  for (const Sector sector : sectors) {
    if (!canStep(rules_, sector)) continue;
    const TablePool::Lease next = afterQuietStep(sector);
    const auto quiet = pool_.create<Seeds>(sector);
    runPass(engine, SeedPass{.sector = sector,
                             .values = quiet.get(),
                             .route = {.tables = {next.get()}, .triesCaptures = false}});
    const Key key = {sector, engine.tables.kind};
    const auto barred = std::move(begun_.extract(key).mapped());
    runPass(engine, MoverBanPass{*quiet, *barred, isDrawn});
    keep(key, barred);
  }
  for (const Sector sector : sectors) {
    if (afterSteps_.contains(sector)) solveWaiting(engine, sector, afterQuietStep, values, isDrawn);
  }
}

void BanSolver::solveWaiting(const Engine& engine, Sector sector, const Inputs& afterQuietStep,
                             const Inputs& values, const OwnScore::IsDrawn& isDrawn) {
  const TableKind kind = engine.tables.kind;
  freeMemory({sector.after(Action::step)});
  const auto target = create<WaitingBans>(sector);
  WaitingBanPass pass = {.sector = sector, .target = *target, .isDrawn = isDrawn};
  std::vector<std::shared_ptr<const void>> held;
  const auto hold = [&](const auto& table) {
    held.push_back(table);
    return table.get();
  };
  for (const Action action : actionsIn(rules_, sector)) {
    Sequels& sequels = pass.actions.emplace_back(Sequels{action});
    for (const Sector next : sectorsAfter(rules_, sector, action, true)) {
      const int taken = sector.waiting - next.mover;
      const bool steps = action == Action::step;
      sequels.byTaken.at(taken) = {
          .free = hold(steps && taken == 0 ? afterQuietStep(sector) : values(next)),
          .moverBans = hold(find<MoverBans>({next, kind})),
          .waitingBans = steps && taken > 0 ? hold(find<WaitingBans>({next, kind})) : nullptr};
    }
  }
  runPass(engine, mills_, pass);
  keep({sector, kind}, target);
}

}  // namespace morris
