#include "solve/sector/running/job_runner.h"

#include <algorithm>

#include "base/lazy.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "solve/sector/running/deep_values.h"
#include "solve/sector/running/score_counts.h"
#include "solve/sector/running/spoilt.h"
#include "solve/sector/running/table_io.h"
#include "store/table_folder.h"
#include "tables/database.h"

namespace morris {

JobRunner::Maker::Maker(JobRunner& runner, const Workload::Part& its,
                        std::filesystem::path itsFolder)
    : part(its),
      folder(std::move(itsFolder)),
      engine{part.tables, runner.layout_, runner.programs_, runner.work_.kernels, runner.threads_},
      solver(
          engine, filesOf(folder), part.onDisk,
          runner.sharesPasses_ && !part.tables.holdsStretches(), runner.pool_, runner.bans_.get(),
          [&runner](Sector sector) { return runner.input(sector); }, runner.report_) {}

JobRunner::JobRunner(const Workload& work, const std::vector<std::filesystem::path>& folders,
                     const SolveOptions& options, SolveReport& report)
    : work_(work),
      options_(options),
      report_(report),
      threads_{options.stop},
      sharesPasses_(work.hasLimit() && work.slots() >= TablePool::fewestSlots(work.rules()) + 2),
      layout_{work.board, work.lanes, RowSets(work.board, work.rules().mostMen())},
      pool_(layout_, work.hasLimit(), work.slots(), work.slotBytes(), readersOf(work.jobs()),
            scratch_, report),
      bans_(work.rules().hasBans()
                ? std::make_unique<BanSolver>(work.rules(), layout_, pool_, scratch_, report)
                : nullptr),
      values_(*this, work.parts().front(), folders.front()) {
  if (work.hasLimit()) stretches_.emplace(*this, work.parts().back(), folders.back());
}

void JobRunner::keep(const Lease& table) {
  const TablePool::Reload reload = [this](const SolvedTable& room) {
    readBlocks(values_.engine, room, values_.solver.fileOf(room.sector));
  };
  pool_.keep(table, work_.isReloaded(table->sector) ? reload : nullptr);
}

TablePool::Lease JobRunner::input(Sector sector) {
  if (Lease kept = pool_.find(sector)) return kept;
  Lease table = values_.solver.load(sector);
  if (stretches_) {
    const auto draws = [sector](const Maker& maker) {
      return maker.solver.fileOf(sector).header().counts[drawScore];
    };
    if (draws(*stretches_) == draws(values_)) {
      table->clearMarks();
    } else {
      markSpoilt(values_.engine, *table, *stretches_->solver.load(sector));
    }
  }
  keep(table);
  return table;
}

void JobRunner::runAll(const Visit& visit) {
  const std::vector<Job>& jobs = work_.jobs();
  double total = 0;
  for (const Job& job : jobs) total += work_.secondsOf(job);
  double done = 0;
  for (std::size_t number = 0; number < jobs.size(); ++number) {
    const double effort = work_.secondsOf(jobs[number]);
    const auto progress = [&](double part) {
      if (options_.onProgress) options_.onProgress((done + part * effort) / total);
    };
    progress(0);
    run(number, visit, progress);
    progress(1);
    done += effort;
  }
}

void JobRunner::run(std::size_t number, const Visit& visit,
                    const std::function<void(double)>& progress) {
  const Job& job = work_.jobs()[number];
  const double share = work_.secondsOf(job, values_.part) / work_.secondsOf(job);
  auto [tables, seeds] =
      values_.solver.solve(job, {}, [&](double part) { progress(share * part); });
  Solved values = summarised(values_, std::move(tables));
  solveBans(values_, job, values.tables);
  Solved stretches;
  if (stretches_) {
    stretches = stretchesOf(*stretches_, job, values, std::move(seeds),
                            [&](double part) { progress(share + (1 - share) * part); });
  }
  for (std::size_t output = 0; output < job.outputs.size(); ++output)
    write(output, values, stretches);
  for (const Lease& table : values.tables) {
    if (visit) visit(*table, bans_ ? bans_->valuesOf(table->sector) : BanValues());
    keep(table);
  }
  values.tables.clear();
  if (stretches_) solveBans(*stretches_, job, stretches.tables);
  pool_.finishJob(number);
  if (bans_) bans_->finishJob();
}

// The stretches must be written by now, since a deep one is looked up in the files.
void JobRunner::solveBans(Maker& maker, const Job& job, const std::vector<Lease>& tables) {
  if (!bans_) return;
  const auto afterQuietStep = [&](Sector sector) {
    const auto own = std::ranges::find(tables, sector.after(Action::step), &SolvedTable::sector);
    return own != tables.end() ? *own : maker.solver.afterQuietStep(sector);
  };
  const Lazy<DatabaseOf<Stretch>> files;
  const auto isDrawn = [&](const Position& position) {
    const auto open = [&] { return DatabaseOf<Stretch>(work_.rules(), filesOf(maker.folder)); };
    return files.get(open).probe(position).isDraw();
  };
  bans_->solve(
      maker.engine, job.outputs, afterQuietStep, [this](Sector sector) { return input(sector); },
      isDrawn);
}

JobRunner::Solved JobRunner::summarised(Maker& maker, std::vector<Lease> tables) {
  Solved solved = {.tables = std::move(tables)};
  const Sector first = solved.tables.front()->sector;
  const auto isMissing = [&](const Lease& table) {
    return maker.part.missing.contains(table->sector);
  };
  const bool cutsDeep = maker.part.tables.stretchLimit(first) >= deepStretch;
  if (std::ranges::none_of(solved.tables, isMissing) && !cutsDeep) return solved;
  const Stopwatch watch(report_.countingSeconds);
  const auto count = [&] {
    for (const Lease& table : solved.tables)
      solved.counts[table->sector] = countScores(maker.engine, *table);
  };
  count();
  if (std::ranges::none_of(solved.counts, [](const auto& its) { return hasDeep(its.second); }))
    return solved;
  const bool readsOther = maker.part.tables.holdsStretches() && solved.tables.size() == 1 &&
                          first.after(Action::step) != first;
  const Lease other = readsOther ? maker.solver.afterQuietStep(first) : nullptr;
  const auto own = mapped(solved.tables, [](const Lease& table) { return table.get(); });
  solved.deep = deepValuesOf(maker.engine, own, other.get(), maker.folder);
  if (cutsDeep) count();
  return solved;
}

// Also marks the spoilt values.
JobRunner::Solved JobRunner::stretchesOf(Maker& maker, const Job& job, Solved& values,
                                         std::vector<TableSolver::SeedLease> seeds,
                                         const std::function<void(double)>& progress) {
  if (!canStep(work_.rules(), job.sector)) {
    if (!maker.part.missing.contains(job.sector)) return {};
    const Stopwatch watch(report_.countingSeconds);
    const SolvedTable& table = *values.tables.front();
    const ScoreCounts counts =
        values.counts.empty() ? countScores(values_.engine, table) : values.counts.at(job.sector);
    return {.counts = {{job.sector, countLastPlies(maker.engine, table, counts)}}};
  }
  for (Lease& table : values.tables) pool_.putAside(std::move(table));
  Solved stretches = summarised(maker, maker.solver.solve(job, std::move(seeds), progress).tables);
  values.tables = mapped(job.outputs, [&](Sector sector) { return pool_.takeBack(sector); });
  const Stopwatch watch(report_.countingSeconds);
  for (std::size_t output = 0; output < job.outputs.size(); ++output)
    markSpoilt(maker.engine, *values.tables[output], *stretches.tables[output]);
  return stretches;
}

void JobRunner::write(std::size_t output, Solved& values, Solved& stretches) {
  const Stopwatch watch(report_.storingSeconds);
  const SolvedTable& table = *values.tables[output];
  const Sector sector = table.sector;
  const SplitBoard& board = work_.board;
  const Storage storage = work_.storageOf(sector);
  const bool hasBlocks = storage != Storage::counts;
  const auto writerOf = [&](const Maker& maker) -> std::unique_ptr<TableWriter> {
    if (!maker.part.missing.contains(sector)) return nullptr;
    return std::make_unique<TableWriter>(
        maker.folder, TableId(maker.part.tables, sector), maker.part.format,
        std::span(board.numberings).first(hasBlocks ? board.numberings.size() : 0),
        hasBlocks ? board.classes(board.points(), sector.mover) : 0);
  };
  const auto ofValues = writerOf(values_);
  const auto ofStretches = stretches_ ? writerOf(*stretches_) : nullptr;
  if (!ofValues && !ofStretches) return;
  if (hasBlocks) {
    writeBlocks(values_.engine, table,
                stretches.tables.empty() ? nullptr : stretches.tables[output].get(), storage,
                {.values = ofValues.get(), .stretches = ofStretches.get()});
  }
  if (ofValues) ofValues->finish(values.counts[sector], values.deep[sector]);
  if (ofStretches) ofStretches->finish(stretches.counts[sector], stretches.deep[sector]);
  ++report_.sectorsWritten;
}

}  // namespace morris
