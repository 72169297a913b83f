// Measures the solver, its database and its play. docs/performance.md explains the figures.

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "match.h"
#include "measures.h"
#include "notation/rule_file.h"
#include "solve/sector_solver.h"

namespace morris::bench {
namespace {

namespace fs = std::filesystem;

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

struct MatchPlan {
  std::string engine;
  std::vector<std::string> setup;
  std::vector<int> sparring;
  std::string player = "hard";
  int games = 60;
  std::uint32_t seed = 1;

  void addTo(CLI::App& app) {
    app.add_option("--engine", engine, "Solve nothing; play a match against this shell command");
    app.add_option("--tell", setup, "A line to send to that engine first")->allow_extra_args(false);
    app.add_option("--sparring", sparring, "Or against alpha-beta: DEPTH,STEP_WORTH,PAIR_WORTH")
        ->delimiter(',')
        ->expected(3);
    app.add_option("--player", player, "Who plays the match (default: hard)")
        ->check(CLI::IsMember({"hard", "medium", "easy", "count", "random"}));
    app.add_option("--games", games, "Of the match, or to take positions from (default: 60)")
        ->check(CLI::PositiveNumber);
    app.add_option("--seed", seed, "Of its first game (default: 1)");
  }

  void play(const Rules& rules, const DatabaseHome& home) const {
    const Oracle oracle = oracleIn(rules, home).opened();
    playMatch(rules, ownPlayer(oracle, player),
              engine.empty() ? sparringPlayer(std::max(sparring[0], 1), sparring[1], sparring[2])
                             : enginePlayer(engine, setup),
              games, seed);
  }
};

int run(int argc, char** argv) {
  CLI::App app("Times the solver and its database. With no game: nine --set men=6");
  std::string name;
  std::vector<std::string> changes;
  std::string folder = ".";
  std::string stored;
  std::string outcomes;
  bool converts = false;
  std::vector<std::string> homes;
  bool once = false;
  bool noProbes = false;
  SolvePlan plan;
  app.add_option("RULES", name, "A shipped game or a rule file");
  app.add_option("--set", changes, "Change a rule")->allow_extra_args(false);
  app.add_option("--in", folder, "Where to put the databases, which are deleted afterwards");
  app.add_option("--probe", stored, "Solve nothing; time the probes of a database in this folder");
  app.add_option("--commands", homes,
                 "Solve nothing; time whole commands on a database in this folder. A second folder "
                 "is for the other build")
      ->expected(1, 2);
  auto* file = app.add_option("--outcomes", outcomes,
                              "Solve nothing; time the probes of this file of outcomes");
  app.add_flag("--convert", converts, "Or count the won positions that its moves win")->needs(file);
  app.add_option("--paths", plan.paths, "The vector paths to time (default: all)")
      ->delimiter(',')
      ->check(CLI::IsMember(vectorPaths()));
  app.add_flag("--once", once, "Only the first path, on all threads");
  app.add_flag("--no-probes", noProbes, "Time only the solves");
  app.add_option("--memory", plan.memory, "The memory to keep to, such as 4GB")
      ->transform(CLI::AsSizeValue(true));
  app.add_option("--against", plan.against, "Another build of morris, to compare with");
  MatchPlan match;
  match.addTo(app);
  CLI11_PARSE(app, argc, argv);
  if (name.empty()) changes.insert(changes.begin(), "men=6");
  const Rules rules = loadRules(name.empty() ? "nine" : name, changes);
  if (!match.engine.empty() || !match.sparring.empty()) {
    match.play(rules, DatabaseHome::fromEnvironment());
    return 0;
  }
  if (!outcomes.empty()) {
    const Oracle oracle = oracleIn(rules, DatabaseHome::fromEnvironment()).opened();
    (converts ? convertWins : timeOutcomes)(oracle, outcomes, match.games, match.seed);
    return 0;
  }
  fmt::print("{}: {} entries\n", rules.label(), grouped(estimateSolve(rules).entries));
  if (!homes.empty()) {
    std::vector<Build> builds = {
        {fs::path(argv[0]).replace_filename("morris"), DatabaseHome(homes.front())}};
    if (!plan.against.empty()) builds.push_back({plan.against, DatabaseHome(homes.back())});
    timeCommands(rules, builds);
    return 0;
  }
  if (!stored.empty()) {
    timeProbes(rules, DatabaseHome(stored));
    return 0;
  }

  if (plan.paths.empty()) plan.paths = vectorPaths();
  if (once) plan.paths.resize(1);
  plan.alsoOnOneThread = !once;
  const ScratchHome scratch(folder);
  const bool areAlike = timeSolves(rules, scratch.home, plan);
  if (!noProbes) timeProbes(rules, scratch.home);
  if (!areAlike) fmt::print(stderr, "the files differ\n");
  return areAlike ? 0 : 1;
}

}  // namespace
}  // namespace morris::bench

int main(int argc, char** argv) {
  try {
    return morris::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "morris-bench: %s\n", error.what());
    return 2;
  }
}
