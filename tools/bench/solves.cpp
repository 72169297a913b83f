#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <xxhash.h>

#include <algorithm>

#include "base/text.h"
#include "base/text_table.h"
#include "measures.h"
#include "solve/sector_solver.h"
#include "system/files.h"

namespace morris::bench {
namespace {

namespace fs = std::filesystem;

struct Timing {
  double seconds = 0;
  std::uint64_t bytes = 0;
  int threads = 0;
  SolveReport report;
  std::uint64_t memory = 0;
  std::uint64_t filesHash = 0;
};

/// Of the whole process so far.
std::uint64_t peakMemory() {
#ifdef __APPLE__
  constexpr std::uint64_t unit = 1;
#else
  constexpr std::uint64_t unit = 1024;
#endif
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * unit;
}

std::uint64_t hashOfFiles(const fs::path& folder) {
  std::uint64_t sum = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    const std::string bytes = readUserFile(entry.path(), SIZE_MAX);
    sum += XXH3_64bits(bytes.data(), bytes.size());
  }
  return sum;
}

Timing timeSolve(const TableSet& tables, const DatabaseHome& home, const SolveOptions& options,
                 int threads) {
  fs::remove_all(home.path());
  Timing timing = {.threads = threads};
  timing.seconds = secondsOf([&] {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    timing.report = solveSectors(tables, home, options);
  });
  timing.bytes = home.list().front().bytes;
  timing.memory = peakMemory();
  timing.filesHash = hashOfFiles(home.path());
  return timing;
}

Timing timeProgram(const std::string& program, const TableSet& tables, const DatabaseHome& ours) {
  const DatabaseHome home(ours.path() / "other");
  std::vector<std::string> words = {"solve"};
  // Earlier releases leave the limit's tables out unless asked.
  if (tables.holdsStretches()) words.emplace_back("--with-limit");
  const double seconds = secondsOfRun({program, home}, words, tables.rules);
  const std::uint64_t bytes = home.list().at(0).bytes;
  fs::remove_all(home.path());
  return {.seconds = seconds, .bytes = bytes};
}

void printTable(const std::vector<Timing>& timings, double entries) {
  const auto time = [](double part) { return fmt::format("{:.2f} s", part); };
  TextRows rows;
  for (const Timing& timing : timings) {
    const SolveReport& report = timing.report;
    const double bits = 8 * static_cast<double>(timing.bytes) / entries;
    const std::vector<std::pair<std::string, std::string>> figures = {
        {"vector path", report.vectorPath},
        {"threads", std::to_string(timing.threads)},
        {"wall time", time(timing.seconds)},
        {"  captures while moving", time(report.capturesSeconds)},
        {"  moving", time(report.movingSeconds)},
        {"  stretches while moving", time(report.stretchesSeconds)},
        {"  positions with a ban", time(report.bansSeconds)},
        {"  placing", time(report.placingSeconds)},
        {"  counting", time(report.countingSeconds)},
        {"  compressing and writing", time(report.storingSeconds)},
        {"  tables that wait on disk", time(report.scratchSeconds)},
        {"times as long as the first", fmt::format("{:.2f}", timing.seconds / timings[0].seconds)},
        {"wall time for each entry", fmt::format("{:.2f} ns", timing.seconds * 1e9 / entries)},
        {"peak memory so far", byteSize(timing.memory)},
        {"peak scratch", byteSize(report.peakScratchBytes)},
        {"database", byteSize(timing.bytes)},
        {"  for each entry", fmt::format("{:.2f} bits", bits)},
        {"hash of its files", fmt::format("{:016x}", timing.filesHash)}};
    rows.resize(figures.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].empty()) rows[row].push_back(figures[row].first);
      rows[row].push_back(figures[row].second);
    }
  }
  fmt::print("\n{}", alignColumns(rows, "lr"));
}

}  // namespace

bool timeSolves(const Rules& rules, const DatabaseHome& home, const SolvePlan& plan) {
  const TableSet tables = fullTablesOf(rules);
  Timing other = plan.against.empty() ? Timing() : timeProgram(plan.against, tables, home);
  const int cores = tbb::this_task_arena::max_concurrency();
  std::vector<Timing> timings;
  for (const std::string& path : plan.paths) {
    const SolveOptions options = {.vectorPath = path, .memory = plan.memory};
    timings.push_back(timeSolve(tables, home, options, cores));
    if (timings.size() == 1 && plan.alsoOnOneThread && cores > 1)
      timings.push_back(timeSolve(tables, home, options, 1));
  }
  printTable(timings, static_cast<double>(estimateSolve(rules).entries));
  const Timing& first = timings.front();
  if (!plan.against.empty()) {
    // Before and after ours, since a busy machine slows down as it goes.
    other.seconds = (other.seconds + timeProgram(plan.against, tables, home).seconds) / 2;
    fmt::print(
        "\n{} took {:.2f} s and stored {}.\nThe first column is {:.2f} times as fast, in {:.0f}% "
        "of the size.\n",
        plan.against, other.seconds, byteSize(other.bytes), other.seconds / first.seconds,
        100.0 * static_cast<double>(first.bytes) / static_cast<double>(other.bytes));
  }
  return std::ranges::count(timings, first.filesHash, &Timing::filesHash) == std::ssize(timings);
}

}  // namespace morris::bench
