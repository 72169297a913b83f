#include "surveys/statistics.h"

#include "support/support.h"
#include "surveys/graph_shape.h"

namespace morris::test {
namespace {

TEST(Statistics, SectorsAreThoseOfTheReference) {
  for (const std::string game : {"five", "six"}) {
    const Result result = runMorris({"stats", game, "--by", "sector", "--format", "csv"});
    EXPECT_EQ(result.out, readFile(sourcePath("tests/reference/" + game + "_sectors.csv")));
  }
}

TEST(Statistics, LineGamesCountTheirReachablePositions) {
  for (const Row& row : referenceRows("small_games.csv")) {
    SCOPED_TRACE(row.at("rules"));
    EXPECT_EQ(runMorris({"stats", row.at("rules"), "--by", "value", "--format", "csv"}).out,
              "value,positions\nwin," + row.at("wins") + "\ndraw," + row.at("draws") + "\nloss," +
                  row.at("losses") + "\n");
    const Rules rules = loadRules(row.at("rules"));
    const Tally folded = statisticsOf(TableValues(rules, sourceOf), true).all();
    EXPECT_EQ(std::to_string(folded.total()), row.at("classes"));
    EXPECT_EQ(std::max(folded.longest(Outcome::win), folded.longest(Outcome::loss)),
              std::stoi(row.at("longest")));
  }
}

TEST(Statistics, ArrangementsOfALineGameLeaveOutTheImpossible) {
  const Rules rules = loadRules("nine", {"men=3", "line=wins"});
  // The mover has any 3 of 24 points but the 16 lines, and the other side any 3 of the other 21.
  EXPECT_EQ(statisticsOf(TableValues(rules, sourceOf)).phase(false).total(), (2024 - 16) * 1330);
}

TEST(Statistics, ALargeGameSaysWhatItLeavesOut) {
  EXPECT_THAT(runMorris({"stats", "five"}).out, HasSubstr("too large to list"));
  const Result folded = runMorris({"stats", "five", "--fold"});
  EXPECT_EQ(folded.status, 2);
  EXPECT_THAT(folded.err, HasSubstr("leave out --fold"));
}

TEST(GraphShape, AGameOfPlacementsHasNoCycle) {
  const Rules rules = loadRules("tic-tac-toe");
  const GraphShape shape = shapeOf(rules.board, GameGraph(rules));
  EXPECT_EQ(shape.components.count, 5478);
  EXPECT_EQ(shape.finished, 958);
  EXPECT_EQ(shape.drawn.cyclicPositions, 0);
  EXPECT_FALSE(shape.shortestCycle);
}

TEST(GraphShape, ExamplesCanBePlayed) {
  const Rules rules = loadRules("three");
  const GameGraph graph(rules);
  const GraphShape shape = shapeOf(rules.board, graph);
  const Cycle cycle = shape.shortestCycle.value_or(Cycle());
  ASSERT_EQ(cycle.moves.size(), 4);
  Game game(rules, cycle.start.position);
  for (const Move move : cycle.moves) {
    ASSERT_THAT(game.legalMoves(), testing::Contains(move));
    game.play(move);
  }
  EXPECT_EQ(game.timesSeen(game.position()), 2);

  ASSERT_EQ(shape.deepestWins.size(), 3);
  EXPECT_EQ(shape.deepestWins[0].plies, 9);
  for (const DeepWin& win : shape.deepestWins) {
    EXPECT_EQ(databaseOf(rules).probe(win.example.position), Value::win(win.plies));
  }
}

}  // namespace
}  // namespace morris::test
