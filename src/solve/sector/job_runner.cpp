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
  return job.isCycle ? solveCycle(job.outputs, progress) : std::vector{solveByOnePass(job.sector)};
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
std::vector<Lease> JobRunner::solveCycle(const std::vector<Sector>& sectors,
                                         const std::function<void(double)>& progress) {
  struct Side {
    Sector sector;
    Lease seeds;
    std::vector<std::uint8_t> changes;
    std::vector<std::uint32_t> certainties;
  };
  std::vector<Side> sides;
  sides.reserve(sectors.size());
  for (const Sector sector : sectors) sides.push_back({.sector = sector, .seeds = seedsOf(sector)});
  std::vector<Lease> tables;
  for (Side& side : sides) {
    tables.push_back(pool_.create(side.sector.mover, side.sector.waiting));
    side.changes.resize(tables.back()->shape.rows());
    side.certainties.resize(side.seeds->shape.rows(), ~std::uint32_t{0});
  }

  const Stopwatch watch(report_.movingSeconds);
  const Matrix& firstRead = *tables.back();
  engine_.forEachGroup(firstRead.shape, [&](const RowGroup& group) {
    std::ranges::fill(firstRead.bytesOf(group), drawScore);
  });
  std::ranges::fill(sides.back().changes, 1);
  double sweeps = 0;
  for (std::size_t turn = 0;; turn = (turn + 1) % sides.size()) {
    const std::size_t other = (turn + 1) % sides.size();
    Side& side = sides[turn];
    const std::uint64_t rows = runPass(engine_, {.sector = side.sector,
                                                 .quiet = tables[other].get(),
                                                 .seeds = side.seeds.get(),
                                                 .target = tables[turn].get(),
                                                 .quietChanges = sides[other].changes.data(),
                                                 .targetChanges = side.changes.data(),
                                                 .certainties = side.certainties.data()});
    if (rows == 0) return tables;
    sweeps += static_cast<double>(rows) / static_cast<double>(side.certainties.size());
    progress(1 - std::exp(-sweeps / (typicalSweeps * static_cast<double>(sides.size()))));
  }
}

void JobRunner::write(Sector sector, const Matrix& table, bool withValues, int mostPlies) {
  ScoreCounts counts{};
  {
    const Stopwatch watch(report_.countingSeconds);
    counts = countScores(engine_, table);
  }
  // Depths come with no gaps, so a deeper game has positions at exactly this depth.
  if (counts[scoreOf(Value::win(mostPlies + 1))] > 0) {
    throw InputError(fmt::format("{} has wins longer than {} plies, the most that a table holds",
                                 printable(engine_.rules.label()), mostPlies));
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
