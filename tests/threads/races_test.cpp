// Also run under the thread sanitizer, as morris_races.

#include <future>
#include <random>

#include "outcomes/picker.h"
#include "solve/reach.h"
#include "support/support.h"
#include "system/files.h"

namespace morris::test {
namespace {

TEST(Races, NoneInThePassesTheScratchFileOrReadingTablesBack) {
  const Rules rules = loadRules("five", {"men=4", "flying=true", "place_or_move=true"});
  const TempFolder folder;
  const DatabaseHome home(folder.path());
  const SolveReport report = solveSectors(rules, home, {.storeAllUpTo = 0, .memory = 0});
  EXPECT_GT(report.peakScratchBytes, 0);
  const std::string signature = databaseIn(rules, report.folder).signature();
  std::filesystem::remove(report.folder / "4-4-0-0.table");
  EXPECT_EQ(solveSectors(rules, home, {.storeAllUpTo = 0}).sectorsWritten, 1);
  EXPECT_EQ(databaseIn(rules, report.folder).signature(), signature);
}

TEST(Races, NoneInMarkingSpoiltPositionsOrLeavingHints) {
  const Rules rules = loadRules("five", {"men=4", "flying=true", "move_limit=6"});
  const TempFolder home;
  const auto folder =
      solveSectors(limitTablesOf(rules), DatabaseHome(home.path()), {.storeAllUpTo = 0}).folder;
  EXPECT_EQ(databaseIn<Stretch>(rules, folder).counts({.mover = 4, .waiting = 4}),
            databaseOf<Stretch>(rules).counts({.mover = 4, .waiting = 4}));
}

TEST(Races, NoneInGoingForwardOrCountingWhatIsReached) {
  const Rules rules = loadRules("five", {"men=4"});
  const TempFolder home;
  const auto folder = solveSectors(rules, DatabaseHome(home.path()), {.storeAllUpTo = 0}).folder;
  const Farthest farthest = storeReach(rules, folder, {.memory = 0}).farthest;
  EXPECT_EQ(measureReach(rules)->pliesTo(farthest.position), farthest.plies);
}

TEST(Races, NoneAmongPositionsWithBans) {
  const Rules rules = ladderWithBans("men=5");
  const TempFolder home;
  const auto folder = solveSectors(rules, DatabaseHome(home.path())).folder;
  const Farthest farthest = storeReach(rules, folder).farthest;
  EXPECT_EQ(measureReach(rules)->pliesTo(farthest.position), farthest.plies);
}

TEST(Races, NoneAmongProbesThatOpenTablesAndShareTheCache) {
  const Rules rules = loadRules("five", {"men=4", "move_limit=none", "repetitions=2"});
  const TempFolder home;
  const auto folder = solveSectors(rules, DatabaseHome(home.path()), {.storeAllUpTo = 0}).folder;
  const auto valuesOfGames = [&](const Oracle& oracle, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Worth> values;
    for (int round = 0; round < 20; ++round) {
      for (Game game(rules); !game.ending() && game.moves().size() < 30;) {
        values.push_back(oracle.ask(game).best().value);
        const std::vector<Move> moves = game.legalMoves();
        game.play(moves[random() % moves.size()]);
      }
    }
    return values;
  };
  const Oracle shared = oracleOf(databaseIn(rules, folder));
  std::array<std::future<std::vector<Worth>>, 4> results;
  for (unsigned seed = 0; seed < results.size(); ++seed) {
    results[seed] = std::async(std::launch::async, valuesOfGames, std::cref(shared), seed);
  }
  for (unsigned seed = 0; seed < results.size(); ++seed) {
    EXPECT_EQ(results[seed].get(), valuesOfGames(oracleOf(databaseIn(rules, folder)), seed));
  }
}

TEST(Races, NoneAmongGamesThatShareAFileOfOutcomes) {
  const auto path = sourcePath("tests/samples/outcomes-1/five.outcomes");
  const auto gameAfter = [](const OutcomeFile& file, std::size_t first) {
    RatingSearch search(file);
    Picker picker(search);
    Game game(file.rules());
    game.play(game.legalMoves().at(first));
    while (!game.ending() && game.moves().size() < 16) game.play(picker.pick(game, 1000).move);
    return game.moves();
  };
  const OutcomeFile shared(openUserFile(path), "shared");
  std::array<std::future<std::vector<Move>>, 4> games;
  for (std::size_t first = 0; first < games.size(); ++first)
    games[first] = std::async(std::launch::async, gameAfter, std::cref(shared), first);
  for (std::size_t first = 0; first < games.size(); ++first)
    EXPECT_EQ(games[first].get(), gameAfter({openUserFile(path), "own"}, first));
}

}  // namespace
}  // namespace morris::test
