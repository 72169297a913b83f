// Measures the solver and its database. docs/performance.md explains the figures.

#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

#include "analysis/assessment.h"
#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "notation/rule_file.h"
#include "solve/on_demand.h"
#include "solve/sector_solver.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

template <class Work>
double secondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Of the whole process so far.
std::uint64_t peakMemory() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

/// A folder for databases that are thrown away.
struct ScratchHome {
  explicit ScratchHome(const fs::path& parent)
      : home(parent / fmt::format("morris-bench-{}", getpid())) {}
  ScratchHome(const ScratchHome&) = delete;
  ScratchHome& operator=(const ScratchHome&) = delete;
  ~ScratchHome() {
    std::error_code ignored;
    fs::remove_all(home.path(), ignored);
  }

  DatabaseHome home;
};

/// Solves from an empty folder, and adds a column to `rows`.
void timeSolve(const Rules& rules, const DatabaseHome& home, const std::string& path, int threads,
               TextRows& rows) {
  fs::remove_all(home.path());
  SolveReport report;
  const double seconds = secondsOf([&] {
    tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    report = solveSectors(rules, home, {.vectorPath = path});
  });
  const auto entries = static_cast<double>(estimateSolve(rules).entries);
  const std::uint64_t size = home.list().front().bytes;
  const auto time = [](double part) { return fmt::format("{:.2f} s", part); };
  const std::vector<std::pair<std::string, std::string>> figures = {
      {"vector path", report.vectorPath},
      {"threads", std::to_string(threads)},
      {"wall time", time(seconds)},
      {"  captures while moving", time(report.capturesSeconds)},
      {"  moving", time(report.movingSeconds)},
      {"  placing", time(report.placingSeconds)},
      {"  counting", time(report.countingSeconds)},
      {"  compressing and writing", time(report.storingSeconds)},
      {"  scratch files", time(report.scratchSeconds)},
      {"wall time for each entry", fmt::format("{:.2f} ns", seconds * 1e9 / entries)},
      {"peak memory so far", byteSize(peakMemory())},
      {"peak scratch", byteSize(report.peakScratchBytes)},
      {"database", byteSize(size)},
      {"  for each entry", fmt::format("{:.2f} bits", 8 * static_cast<double>(size) / entries)},
      {"signature", Database(rules, report.folder).signature()}};
  rows.resize(figures.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].empty()) rows[row].push_back(figures[row].first);
    rows[row].push_back(figures[row].second);
  }
}

/// Games like a fair player's: nine moves in ten are among the best. Each has at most 60 plies.
std::vector<Game> sampleGames(const Oracle& oracle, int count) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::vector<Game> games(count, Game(oracle.rules()));
  for (Game& game : games) {
    while (!game.ending() && game.moves().size() < 60) {
      const MoveList legal = game.legalMoves();
      const std::vector<Move> choices = random() % 10 == 0 ? std::vector(legal.begin(), legal.end())
                                                           : oracle.best(game.position()).moves;
      game.play(choices[random() % choices.size()]);
    }
  }
  return games;
}

std::vector<std::string> timesRow(const std::string& name, std::vector<double> times) {
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  const auto text = [](double seconds) { return fmt::format("{:.3f} ms", seconds * 1e3); };
  return {name, grouped(times.size()), text(mean), text(times[times.size() / 2]),
          text(times.back())};
}

void timeProbes(const Database& sampler) {
  const Rules& rules = sampler.rules();
  const auto reopened = [&] { return Oracle(Database(rules, sampler.folder())); };
  const Oracle forProbes = reopened();
  const Oracle forRows = reopened();
  std::vector<double> probes;
  std::vector<double> rows;
  std::vector<double> advice;
  std::pair<double, std::string> slowest;
  const Oracle player(sampler);
  for (Game game : sampleGames(player, 30)) {
    for (; !game.moves().empty(); game.undo()) {
      probes.push_back(secondsOf([&] { forProbes.value(game.position()); }));
      rows.push_back(secondsOf([&] { forRows.best(game.position()); }));
      advice.push_back(secondsOf([&] { advise(reopened(), {.game = game}, 20); }));
      slowest = std::max(slowest, {advice.back(), moveNames(rules.board, game.moves())});
    }
  }
  fmt::print("\n{}", alignColumns({{"", "positions", "mean", "median", "worst"},
                                   timesRow("one value", probes),
                                   timesRow("a row of a batch", rows),
                                   timesRow("`best`, opening the database", advice)},
                                  "lr"));
  fmt::print("The slowest `best` was after: {}\n", slowest.second);
}

int run(int argc, char** argv) {
  CLI::App app("Times the solver and its database. With no game: nine --set men=6");
  std::string name;
  std::vector<std::string> changes;
  std::string folder = ".";
  std::string stored;
  bool once = false;
  app.add_option("RULES", name, "A shipped game or a rule file");
  app.add_option("--set", changes, "Change a rule")->allow_extra_args(false);
  app.add_option("--in", folder, "Where to put the databases, which are deleted afterwards");
  app.add_option("--probe", stored, "Solve nothing; time the probes of a database in this folder");
  app.add_flag("--once", once, "Only the fastest path on all threads");
  CLI11_PARSE(app, argc, argv);
  if (name.empty()) changes.insert(changes.begin(), "men=6");
  const Rules rules = loadRules(name.empty() ? "nine" : name, changes);
  fmt::print("{}: {} entries\n", rules.label(), grouped(estimateSolve(rules).entries));
  if (!stored.empty()) {
    timeProbes(openOrSolve(rules, DatabaseHome(stored)));
    return 0;
  }

  const ScratchHome scratch(folder);
  const std::vector<std::string> paths = vectorPaths();
  const int cores = tbb::this_task_arena::max_concurrency();
  TextRows rows;
  timeSolve(rules, scratch.home, paths.front(), cores, rows);
  if (!once && cores > 1) timeSolve(rules, scratch.home, paths.front(), 1, rows);
  if (!once && paths.size() > 1) timeSolve(rules, scratch.home, paths.back(), cores, rows);
  fmt::print("\n{}", alignColumns(rows, "lr"));
  timeProbes(openOrSolve(rules, scratch.home));
  const auto& signatures = rows.back();
  if (std::ranges::count(signatures, signatures.back()) + 1 == std::ssize(signatures)) return 0;
  fmt::print(stderr, "the signatures differ\n");
  return 1;
}

}  // namespace
}  // namespace morris

int main(int argc, char** argv) {
  try {
    return morris::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "morris-bench: %s\n", error.what());
    return 2;
  }
}
