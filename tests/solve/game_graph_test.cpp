#include "graph/game_graph.h"

#include <set>

#include "game/names.h"
#include "support/support.h"

namespace morris::test {
namespace {

TEST(GameGraph, ReproducesTheCountsOfEverySmallGame) {
  const auto rows = referenceRows("small_games.csv");
  ASSERT_EQ(rows.size(), 7);
  for (const Row& row : rows) {
    const Rules rules = loadRules(row.at("rules"));
    const GameGraph graph(rules);
    std::set<Position> classes;
    std::map<Outcome, int> outcomes;
    int longest = 0;
    for (GameGraph::Node node = 0; node < graph.size(); ++node) {
      classes.insert(graph.position(node).canonical(rules.board));
      ++outcomes[graph.value(node).outcome];
      longest = std::max(longest, graph.value(node).plies);
    }
    const Value start = graph.value(0);
    const Row found = {{"rules", rules.name},
                       {"positions", std::to_string(graph.size())},
                       {"symmetries", std::to_string(rules.board.symmetries().size())},
                       {"classes", std::to_string(classes.size())},
                       {"moves", std::to_string(graph.moveCount())},
                       {"wins", std::to_string(outcomes[Outcome::win])},
                       {"draws", std::to_string(outcomes[Outcome::draw])},
                       {"losses", std::to_string(outcomes[Outcome::loss])},
                       {"start", std::string(outcomeName(start.outcome))},
                       {"start_plies", start.isDraw() ? "" : std::to_string(start.plies)},
                       {"longest", std::to_string(longest)}};
    EXPECT_EQ(found, row);
  }
}

TEST(GameGraph, ReproducesEveryPositionOfTheDefaultGames) {
  for (const std::string& name : defaultGames()) {
    const Rules rules = loadRules(name);
    const GameGraph graph(rules);
    const auto rows = referenceRows(name + "_positions.csv");
    ASSERT_EQ(rows.size(), graph.size());
    for (const Row& row : rows) {
      const auto node = graph.find(positionIn(rules, row));
      ASSERT_TRUE(node);
      ASSERT_EQ(graph.value(*node), valueIn(row));
    }
  }
}

TEST(GameGraph, GivesAShortestWayToAPosition) {
  const Rules rules = loadRules("three");
  const GameGraph graph(rules);
  const Position target = gameAfter(rules, "a1 b2 c2 a2 b3 c1 b3-c3 c1-b1").position();
  Game game(rules);
  for (const Move move : graph.movesTo(*graph.find(target))) game.play(move);
  EXPECT_EQ(game.position(), target);
  EXPECT_EQ(game.moves().size(), 6);
}

TEST(GameGraph, TellsByCountingWhichGamesCanBeListed) {
  EXPECT_TRUE(isListable(loadRules("achi")));
  EXPECT_TRUE(isListable(loadRules("six", {"men=3"})));
  EXPECT_FALSE(isListable(loadRules("five")));
}

}  // namespace
}  // namespace morris::test
