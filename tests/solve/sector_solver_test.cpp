#include "solve/sector_solver.h"

#include <fmt/format.h>

#include <random>

#include "graph/game_graph.h"
#include "solve/graph_tables.h"
#include "support/random_rules.h"
#include "support/support.h"
#include "surveys/check.h"

namespace morris::test {
namespace {

Database solved(const Rules& rules, const TempFolder& home, const SolveOptions& options = {}) {
  return databaseIn(rules, solveSectors(rules, DatabaseHome(home.path()), options).folder);
}

void expectSolversAgree(const Rules& rules, const SolveOptions& options = {}) {
  SCOPED_TRACE(valueRulesText(rules));
  const TempFolder home;
  const Database database = solved(rules, home, options);
  const GameGraph graph(rules);
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    ASSERT_EQ(database.probe(graph.position(node)), graph.value(node)) << "node " << node;
  }
}

void expectValuesFollowFromMoves(const Database& database) {
  const Rules& rules = database.rules();
  const auto& symmetries = rules.board.symmetries();
  std::size_t turn = 0;
  const auto check = [&](const Position& position) {
    if (testing::Test::HasFailure() || !isPossible(rules, position)) return;
    const auto ending = endingOf(rules, position);
    Value best = ending ? finalValue(rules, *ending) : Value::loss(0);
    for (const Move move : legalMoves(rules, position)) {
      best = std::max(best, database.probe(play(rules, position, move)).forPreviousMover());
    }
    ASSERT_EQ(database.probe(position), best);
    ASSERT_EQ(database.probe(position.image(symmetries[++turn % symmetries.size()])), best);
  };
  for (const Sector sector : database.sectors()) {
    for (const Colour side : database.sidesIn(sector))
      forEachPosition(rules.board, sector, side, check);
  }
}

TEST(SectorSolver, AgreesWithTheGraphSolverOnAllTheLineGames) {
  for (const Row& row : referenceRows("small_games.csv")) {
    expectSolversAgree(loadRules(row.at("rules")));
  }
}

TEST(SectorSolver, AgreesWithTheGraphSolverOnSmallCapturingGames) {
  expectSolversAgree(loadRules("six", {"men=3"}));
  expectSolversAgree(loadRules("achi", {"line=captures"}));
  expectSolversAgree(loadRules("achi", {"line=captures", "flying=true"}));
  expectSolversAgree(loadRules("achi", {"line=captures", "men=6", "mills_protect=false"}));
  expectSolversAgree(loadRules("three-no-diagonals", {"line=captures", "men=5", "blocked=draws"}));
}

TEST(SectorSolver, RecoversBySearchWhatItDoesNotStore) {
  const SolveOptions sparse = {.storeAllUpTo = 0};
  const Rules rules = loadRules("achi", {"line=captures", "flying=true", "men=5"});
  expectSolversAgree(rules, sparse);
  expectSolversAgree(loadRules("three"), sparse);
  expectSolversAgree(loadRules("achi", {"line=captures", "place_or_move=true"}), sparse);
  const TempFolder home;
  const Database database = solved(rules, home, sparse);
  EXPECT_TRUE(database.isStored({.mover = 5, .waiting = 3}));
  EXPECT_FALSE(database.isStored({.mover = 3, .waiting = 5}));
}

TEST(SectorSolver, ValuesOnRandomBoardsFollowFromTheirMovesAndImages) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  int forBothSolvers = 0;
  for (int game = 0; game < 45; ++game) {
    const Rules rules = randomRules(random);
    forBothSolvers += ruleBeyondSectors(rules) ? 0 : 1;
    SCOPED_TRACE(valueRulesText(rules));
    expectSolversAgree(rules, {.storeAllUpTo = 0, .memory = 0});
    expectValuesFollowFromMoves(databaseOf(rules));
  }
  EXPECT_GE(forBothSolvers, 20);
}

TEST(SectorSolver, SolvesBoardsWithVeryManySymmetriesOrPoints) {
  std::string loose;
  std::string ring;
  for (int row = 1; row <= 10; ++row) loose += fmt::format("'a{0} b{0} c{0}',", row);
  for (int row = 0; row < 13; ++row) {
    ring += fmt::format("'a{} a{} a{}',", row + 1, (row + 1) % 13 + 1, (row + 2) % 13 + 1);
  }
  const Rules many =
      parseRules("men=2\nline='wins'\nboard={links=['d1 d2'],lines=[" + loose + "]}", "");
  EXPECT_EQ(many.board.size(), maxPoints);
  EXPECT_FALSE(many.board.hasAllSymmetries());
  expectSolversAgree(many);
  expectSolversAgree(parseRules("men=3\nline='wins'\nboard.lines=[" + ring + "]", ""));
}

TEST(Signature, OfTheValuesIsPinned) {
  for (const auto& [game, signature] : std::map<std::string, std::string>{
           {"three", "79c67628dc738e4b"},
           {"five", "c581c86360470e22"},
           {"six", "f6de41c0f7c91eea"},
           {sourcePath("tests/reference/diagonals-4.toml"), "d3a4ab210f0a025c"}}) {
    EXPECT_EQ(valuesSignature(databaseOf(loadRules(game))), signature) << game;
  }
}

TEST(Signature, DependsOnTheValuesAndNotOnWhatIsStored) {
  for (const std::string line : {"line=wins", "line=captures"}) {
    const Rules rules = loadRules("achi", {line});
    const TempFolder home;
    const Database sparse = solved(rules, home, {.storeAllUpTo = 0});
    EXPECT_NE(sparse.signature(), databaseOf(rules).signature());
    EXPECT_EQ(valuesSignature(sparse), valuesSignature(databaseOf(rules)));
    EXPECT_NE(valuesSignature(sparse),
              valuesSignature(databaseOf(loadRules("achi", {line, "moving=jump"}))));
  }
}

TEST(SectorSolver, ReproducesSampledPositionsOnTwentyFourPoints) {
  const Rules rules = loadRules(sourcePath("tests/reference/diagonals-4.toml"));
  const Database database = databaseOf(rules);
  const auto rows = referenceRows("diagonals-4_positions.csv");
  ASSERT_GT(rows.size(), 1000);
  for (const Row& row : rows) ASSERT_EQ(database.probe(positionIn(rules, row)), valueIn(row));
}

TEST(SectorSolver, ReproducesTheSampledPositionsOfFiveAndSixMensMorris) {
  for (const std::string name : {"five", "six"}) {
    const Rules rules = loadRules(name);
    const Database database = databaseOf(rules);
    const auto rows = referenceRows(name + "_positions.csv");
    ASSERT_GT(rows.size(), 2000);
    for (const Row& row : rows) ASSERT_EQ(database.probe(positionIn(rules, row)), valueIn(row));
  }
}

}  // namespace
}  // namespace morris::test
