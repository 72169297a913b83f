#include "surveys/statistics.h"

#include "report/endgame.h"
#include "support/support.h"
#include "surveys/endgame_bounds.h"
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
    const Tally folded = statisticsOf(TableValues(rules, sourceOf), Coverage::classes).all();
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
}

TEST(Statistics, APercentageIsNeverRoundedToNoneOrAll) {
  Tally tally;
  tally.add(Value::draw(), 1'000'000);
  EXPECT_EQ(percentText(tally, Outcome::draw), "100");
  EXPECT_EQ(percentText(tally, Outcome::win), "0");
  tally.add(Value::win(1));
  EXPECT_EQ(percentText(tally, Outcome::draw), ">99.9");
  EXPECT_EQ(percentText(tally, Outcome::win), "<0.1");
}

TEST(EndgameBounds, AreThoseOfAPlainCount) {
  const Rules rules = loadRules("achi", {"line=captures"});
  const Board& board = rules.board;
  // A side has taken one man at most, so one of its men must stand in all its mills.
  const auto isPossible = [&](PointSet men, PointSet others) {
    bool hasCommonMan = false;
    for (const Point man : PointsOf(men))
      hasCommonMan = hasCommonMan || board.lineSets().inLines(men ^ only(man)) == 0;
    return sizeOf(others) == rules.men ? board.lineSets().inLines(men) == 0 : hasCommonMan;
  };
  std::set<Position> all;
  std::set<Position> possible;
  for (const Sector sector : {Sector{3, 3}, Sector{3, 4}, Sector{4, 3}, Sector{4, 4}}) {
    forEachPosition(board, sector, Colour::white, [&](const Position& position) {
      all.insert(position.canonical(board));
      if (isPossible(position.mover, position.waiting) &&
          isPossible(position.waiting, position.mover))
        possible.insert(position.canonical(board));
    });
  }
  const EndgameBounds bounds(rules);
  EXPECT_EQ(bounds.all, all.size());
  EXPECT_EQ(bounds.withPossibleMills, possible.size());
  EXPECT_LT(possible.size(), all.size());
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
