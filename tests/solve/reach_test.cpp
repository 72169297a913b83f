#include "solve/reach.h"

#include <random>

#include "base/text.h"
#include "game/bans.h"
#include "solve/graph_tables.h"
#include "support/random_rules.h"
#include "support/support.h"
#include "surveys/path.h"
#include "surveys/reachable.h"
#include "surveys/statistics.h"
#include "system/files.h"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

Position after(const Rules& rules, const std::vector<Move>& moves) {
  Position position = Position::start(rules);
  for (const Move move : moves) {
    EXPECT_TRUE(legalMoves(rules, position).contains(move));
    position = play(rules, position, move);
  }
  return position;
}

void expectPathsAreGames(const Rules& rules, const GameGraph& graph, const Reach& reach) {
  for (GameGraph::Node node = graph.size(); node > 0; node = node * 2 / 3) {
    const Position& goal = graph.position(node - 1);
    const std::vector<Move> moves = pathTo(rules, reach, goal).moves.value_or(std::vector<Move>());
    ASSERT_EQ(after(rules, moves), goal);
    if (reach.pliesTo(goal)) {
      ASSERT_EQ(moves.size(), graph.movesTo(node - 1).size());
    }
  }
}

void expectSamePositions(const Rules& rules, const GameGraph& graph, const Reach& reach) {
  const auto check = [&](const Position& position) {
    if (testing::Test::HasFailure()) return;
    const auto node = graph.find(position);
    ASSERT_EQ(reach.contains(position), node.has_value()) << Sector::of(position).name();
    if (node && reach.pliesTo(position)) {
      ASSERT_EQ(reach.pliesTo(position), graph.movesTo(*node).size());
    }
  };
  for (const auto& [sector, sides] : turnsInPlay(rules)) {
    for (const Colour side : bothColours) {
      forEachPosition(rules.board, sector, side, [&](const Position& position) {
        std::ranges::for_each(withAnyBans(rules, position), check);
      });
    }
  }
  if (!testing::Test::HasFailure()) expectPathsAreGames(rules, graph, reach);
}

void expectSameCounts(const TableValues& tables, const ReachCounts& counts) {
  for (const Coverage coverage : {Coverage::reachable, Coverage::classes})
    EXPECT_EQ(statisticsOf(tables, coverage, counts).sectors,
              statisticsOf(tables, coverage).sectors);
  const GameGraph& graph = tables.graph();
  const Statistics listed = statisticsOf(tables, Coverage::reachable);
  EXPECT_EQ(counts.farthest.plies, listed.farthest.value_or(Farthest()).plies);
  EXPECT_EQ(graph.movesTo(graph.find(counts.farthest.position).value_or(0)).size(),
            counts.farthest.plies);
  std::set<Position> endgames;
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    Position position = graph.position(node);
    position.toMove = Colour::white;
    if (position.inHand() == 0 && !isDecided(tables.rules(), Sector::of(position)))
      endgames.insert(position.canonical(tables.rules().board));
  }
  EXPECT_EQ(counts.endgames, endgames.size());
  const auto longest = listed.all().longest(Outcome::win);
  ASSERT_EQ(counts.longestWin.has_value(), longest.has_value());
  if (counts.longestWin && longest) {
    EXPECT_EQ(graph.value(graph.find(*counts.longestWin).value_or(0)), Value::win(*longest));
  }
}

void expectPassAgreesWithListing(const Rules& rules, const SolveOptions& options = {}) {
  SCOPED_TRACE(valueRulesText(rules));
  const TempFolder temp;
  const fs::path folder = solveSectors(rules, DatabaseHome(temp.path()), options).folder;
  const TableValues tables(databaseIn(rules, folder));
  if (ruleBeyondSectors(rules)) {
    const ListedReach listed(rules);
    expectSamePositions(rules, tables.graph(), listed);
    expectSameCounts(tables, listed.counts(tables.database()));
    return;
  }
  expectSamePositions(rules, tables.graph(), *measureReach(rules, options));
  expectSameCounts(tables, storeReach(rules, folder, options));
  expectSamePositions(rules, tables.graph(), *storedReach(rules, folder, ""));
}

TEST(Reach, AgreesWithThePlainListingOnRandomRules) {
  std::mt19937 random(1996);  // NOLINT(bugprone-random-generator-seed)
  int forBoth = 0;
  for (int game = 0; game < 40 && !HasFailure(); ++game) {
    const Rules rules = randomRules(random);
    forBoth += ruleBeyondSectors(rules) ? 0 : 1;
    expectPassAgreesWithListing(rules, {.storeAllUpTo = 0, .memory = 0});
  }
  EXPECT_GE(forBoth, 15);
}

TEST(Reach, AgreesWithThePlainListingOnSymmetricBoards) {
  expectPassAgreesWithListing(loadRules("three"));
  expectPassAgreesWithListing(loadRules("three", {"first_man_not_on=a1"}));
  expectPassAgreesWithListing(loadRules("shisima"));
  expectPassAgreesWithListing(
      loadRules("achi", {"line=captures", "men=5", "double_mill=takes_two"}));
  expectPassAgreesWithListing(
      loadRules("achi", {"line=captures", "mills_protect=always", "place_or_move=true"}));
}

class ReachWithBans : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(
    Rules, ReachWithBans,
    testing::Values("men=5", "men=5 double_mill=takes_two flying=true",
                    "men=4 moving=jump mills_protect=false", "men=5 first_man_not_on=a1",
                    "men=5 black_men=4 place_or_move=true white_starts_on=a1,a2,a3,b2"),
    [](const auto& changes) { return lettersOf(changes.param); });

TEST_P(ReachWithBans, AgreesWithThePlainListing) {
  expectPassAgreesWithListing(ladderWithBans(GetParam()), {.storeAllUpTo = 0, .memory = 0});
}

Rules referenceGame(const std::string& name) {
  const auto file = sourcePath("tests/reference/reach/" + name + ".toml");
  return loadRules(fs::exists(file) ? file.string() : name);
}

TEST(Reach, OfTheReferenceGamesIsPinned) {
  for (const Row& game : referenceRows("reach/counts.csv")) {
    SCOPED_TRACE(game.at("game"));
    const Rules rules = referenceGame(game.at("game"));
    const ReachCounts counts = storeReach(rules, sourceOf(rules)->place());
    const Tally all = sumOf(counts.positions);
    EXPECT_EQ(std::to_string(all.total()), game.at("positions"));
    EXPECT_EQ(std::to_string(all.count(Outcome::win)), game.at("wins"));
    EXPECT_EQ(std::to_string(all.count(Outcome::loss)), game.at("losses"));
    EXPECT_EQ(std::to_string(sumOf(counts.classes).total()), game.at("classes"));
    EXPECT_EQ(std::to_string(counts.farthest.plies), game.at("farthest"));
    const auto reach = measureReach(rules);
    for (const Row& row : referenceRows("reach/" + game.at("game") + ".csv")) {
      const Position position = positionIn(rules, row);
      EXPECT_EQ(
          reach->contains(position) ? std::to_string(reach->pliesTo(position).value_or(-1)) : "",
          row.at("distance"));
    }
  }
}

// ListedReach gives the same figures, but takes minutes.
TEST(Reach, OfDeepValuesIsPinned) {
  const Rules rules = loadRules(sourcePath("tests/reference/too-deep.toml"));
  const Database database = databaseOf(rules);
  const ReachCounts counts = storeReach(rules, database.source()->place());
  const Tally all = sumOf(counts.positions);
  EXPECT_EQ(all.total(), 67'496'507);
  EXPECT_EQ(all.count(Outcome::win), 30'733'612);
  EXPECT_EQ(all.count(Outcome::loss), 23'902'432);
  EXPECT_EQ(all.longest(Outcome::loss), 296);
  EXPECT_EQ(database.probe(counts.longestWin.value_or(Position())), Value::win(295));
}

/// A solved game, with the file that an undisturbed run stores.
class StoredReach : public testing::Test {
 protected:
  explicit StoredReach(const std::string& millToMill = "free")
      : rules(loadRules("achi",
                        {"line=captures", "men=5", "flying=true", "mill_to_mill=" + millToMill})) {}

  void SetUp() override {
    storeReach(rules, folder);
    whole = filesIn(folder);
    fs::remove(file);
  }

  void stopAt(double part) {
    std::atomic<bool> stop = false;
    EXPECT_THROW(
        storeReach(rules, folder,
                   {.onProgress = [&](double done) { stop = done >= part; }, .stop = &stop}),
        Interrupted);
  }

  const Rules rules;
  const TempFolder temp;
  const fs::path folder = solveSectors(rules, DatabaseHome(temp.path())).folder;
  const fs::path file = folder / reachFileName;
  Files whole;
};

TEST_F(StoredReach, GoesOnFromWhereItWasStopped) {
  std::uint64_t size = 0;
  for (const double part : {0.2, 0.5, 0.7}) {
    stopAt(part);
    EXPECT_GT(fs::file_size(file), size);
    size = fs::file_size(file);
  }
  storeReach(rules, folder);
  EXPECT_TRUE(filesIn(folder) == whole);
}

class StoredReachWithBans : public StoredReach {
 protected:
  StoredReachWithBans() : StoredReach("no_return") {}
};

TEST_F(StoredReachWithBans, GoesOnFromWhereItWasStopped) {
  for (const double part : {0.3, 0.45, 0.6, 0.8}) stopAt(part);
  storeReach(rules, folder);
  EXPECT_TRUE(filesIn(folder) == whole);
}

TEST_F(StoredReach, WorksOutAgainTheDistancesThatAreGone) {
  stopAt(0.4);
  EXPECT_EQ(storedReach(rules, folder, ""), nullptr);
  const std::size_t files = filesIn(folder).size();
  removeByExtension(folder, distancesExtension);
  EXPECT_LT(filesIn(folder).size(), files);
  storeReach(rules, folder);
  EXPECT_TRUE(filesIn(folder) == whole);
}

TEST_F(StoredReach, IsTheSameOnEveryVectorPathEvenIfItChangesHalfWay) {
  for (const std::string& path : vectorPaths()) {
    stopAt(0.3);
    storeReach(rules, folder, {.vectorPath = path});
    EXPECT_TRUE(filesIn(folder) == whole) << path;
    fs::remove(file);
  }
}

TEST_F(StoredReach, IsMendedWhereverItIsCutOrDamaged) {
  const std::string sound = whole.at(std::string(reachFileName));
  for (std::size_t at = 3; at < sound.size(); at += sound.size() / 7) {
    std::string damaged = sound;
    damaged[at] ^= 1;
    for (const std::string& text : {sound.substr(0, at), damaged}) {
      writeWholeFile(file, text);
      storeReach(rules, folder);
      ASSERT_TRUE(filesIn(folder) == whole) << at;
    }
  }
}

TEST_F(StoredReach, OfALaterFormatIsLeftAlone) {
  std::string later = whole.at(std::string(reachFileName));
  later[8] = 2;
  writeWholeFile(file, later);
  EXPECT_THAT(errorOf<NewerFormat>([&] { storeReach(rules, folder); }), HasSubstr("format 2"));
  EXPECT_EQ(readFile(file), later);
}

TEST_F(StoredReach, GoesWithItsDatabase) {
  stopAt(0.4);
  removeDatabase(folder);
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(StoredReach, OfTheFirstFormatOpens) {
  fs::copy(sourcePath("tests/samples/reach-1") / reachFileName, file);
  const std::string sample = readFile(file);
  const TableValues tables(databaseIn(rules, folder));
  expectSameCounts(tables, storeReach(rules, folder));
  expectSamePositions(rules, tables.graph(), *storedReach(rules, folder, ""));
  EXPECT_TRUE(readFile(file) == sample);
}

}  // namespace
}  // namespace morris::test
