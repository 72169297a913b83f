#include "solve/sector/job_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "solve/sector/matrix_io.h"
#include "solve/sector/pass.h"

namespace morris {
namespace {

using Lease = TablePool::Lease;

/// Adds the time until it goes out of scope to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& seconds) : seconds_(seconds) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { seconds_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  double& seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

Lease JobRunner::input(Sector sector) {
  if (Lease kept = pool_.find(sector)) return kept;
  Lease table = pool_.create(sector.mover, sector.waiting);
  readRows(engine_, *table, TableFile(folder_, TableId(engine_.rules, sector)));
  pool_.keep(sector, table);
  return table;
}

Lease JobRunner::reducedInput(Sector sector) {
  const auto reduced = sectorAfterCapture(engine_.rules, sector);
  return reduced ? input(*reduced) : nullptr;
}

std::vector<Lease> JobRunner::solve(const Job& job, const std::function<void(double)>& progress) {
  if (!job.isCycle) return {solveByOnePass(job.sector)};
  std::vector<Lease> tables = solveCycle(job.sector, progress);
  tables.resize(job.outputs.size());
  return tables;
}

Lease JobRunner::solveByOnePass(Sector sector) {
  const Lease quiet = hasMoves(engine_.rules, sector) ? input(sector.afterQuietMove()) : nullptr;
  const Lease reduced = reducedInput(sector);
  Lease table = pool_.create(sector.mover, sector.waiting);
  const Stopwatch watch(sector.isPlacing() ? report_.placingSeconds : report_.movingSeconds);
  runPass(engine_, {.sector = sector,
                    .quiet = quiet.get(),
                    .triesCaptures = true,
                    .reduced = reduced.get(),
                    .target = table.get()});
  if (quiet && sector.mover + sector.waiting == 0) applyBan(*table, *quiet);
  return table;
}

// The ban need not be symmetric, but it concerns a single position.
void JobRunner::applyBan(const Matrix& start, const Matrix& afterFirstMan) const {
  const Rules& rules = engine_.rules;
  const PointSet allowed = rules.board.points() & ~rules.firstManNotOn;
  Score best = 0;
  for (const Point bit : PointsOf(engine_.board.numberings.front().ofSet(allowed))) {
    best = std::max(best, engine_.cell(afterFirstMan, 0, only(bit)));
  }
  engine_.cell(start, 0, 0) = forPreviousMover(best);
}

Lease JobRunner::seedsOf(Sector sector) {
  const Lease reduced = reducedInput(sector);
  Lease seeds = pool_.create(sector.waiting, sector.mover);
  const Stopwatch watch(report_.capturesSeconds);
  runPass(engine_, {.sector = sector,
                    .triesCaptures = true,
                    .reduced = reduced.get(),
                    .target = seeds.get(),
                    .writesSeeds = true});
  return seeds;
}

// Starts from all draws and passes back and forth until nothing changes. After n passes the values
// are those of the game in which n quiet plies in a row draw, so they settle on the exact ones.
// That visits a position many times where retrograde analysis visits it once, but 32 at a stroke
// and in the cache, with no counters and no queues.
std::vector<Lease> JobRunner::solveCycle(Sector sector,
                                         const std::function<void(double)>& progress) {
  const std::array sectors = {sector, sector.afterQuietMove()};
  const Lease firstSeeds = seedsOf(sectors[0]);
  const std::array seeds = {firstSeeds, sectors[1] == sector ? firstSeeds : seedsOf(sectors[1])};
  std::vector<Lease> tables;
  std::vector<std::vector<std::uint8_t>> changes;
  std::vector<std::vector<std::uint32_t>> certainties;
  for (const Sector side : sectors) {
    tables.push_back(pool_.create(side.mover, side.waiting));
    changes.emplace_back(tables.back()->shape.rows());
    certainties.emplace_back(seeds[certainties.size()]->shape.rows(), ~std::uint32_t{0});
  }

  const Stopwatch watch(report_.movingSeconds);
  std::fill_n(tables[1]->bytes, tables[1]->shape.bytes(), drawScore);
  double sweeps = 0;
  for (int number = 0;; ++number) {
    const int side = number % 2;
    const std::uint64_t rows =
        runPass(engine_, {.sector = sectors[side],
                          .quiet = tables[1 - side].get(),
                          .seeds = seeds[side].get(),
                          .target = tables[side].get(),
                          .quietChanges = number < 2 ? nullptr : changes[1 - side].data(),
                          .targetChanges = changes[side].data(),
                          .certainties = certainties[side].data()});
    if (rows == 0) return tables;
    if (number == 1) std::ranges::fill(changes[0], 0);
    sweeps += static_cast<double>(rows) / static_cast<double>(changes[1 - side].size());
    if (getenv("TRACE"))
      fmt::print(stderr, "{} pass {} {:.3f} total {:.1f}\n", sector.name(), number,
                 double(rows) / changes[1 - side].size(), sweeps);
    progress(1 - std::exp(-sweeps / typicalSweeps));
  }
}

void JobRunner::write(Sector sector, const Matrix& table, bool withValues) {
  ScoreCounts counts{};
  {
    const Stopwatch watch(report_.countingSeconds);
    counts = countScores(engine_, table);
  }
  // Depths come with no gaps, so a deeper game has positions at exactly this depth.
  if (counts[scoreOf(Value::win(maxPlies + 1))] > 0) {
    throw InputError(fmt::format("{} has wins longer than {} plies, the most that a table holds",
                                 printable(engine_.rules.label()), maxPlies));
  }
  const Stopwatch watch(report_.storingSeconds);
  const SplitBoard& board = engine_.board;
  const TableId id(engine_.rules, sector);
  if (!withValues) {
    TableWriter(folder_, id, {}, 0).finish(counts);
    return;
  }
  TableWriter writer(folder_, id, board.numberings,
                     board.classes(board.lanePoints | board.rowPoints, sector.mover));
  writeRows(engine_, table, id, writer);
  writer.finish(counts);
}

}  // namespace morris
