#include "claims/pace_search.h"
#include "support/claims.h"
#include "support/clock_search.h"
#include "support/support.h"

namespace morris::test {
namespace {

TEST(PaceSearch, ProvesOnlyTrueLengths) {
  const Rules rules = ladderWithBans("men=4 repetitions=none move_limit=6 endgame_limit=4");
  const Oracle oracle = oracleOf(rules);
  const GameGraph graph(rules);
  ClockSearch truth(rules);
  PaceSearch pace(oracle);
  int proved = 0;
  int slowed = 0;
  for (GameGraph::Node node = 0; node < graph.size(); node += 3) {
    const Game game(rules, graph.position(node));
    for (const ValuedMove& each : oracle.ask(game).moves()) {
      if (!each.value.mayTakeLonger()) continue;
      const Value exact = truth.valueOf(game.position(), 0, each.move);
      slowed += exact != each.tableValue ? 1 : 0;
      const Worth worth = pace.sharpened(game, each);
      if (worth.mayTakeLonger()) continue;
      ++proved;
      ASSERT_EQ(worth.bound(), exact);
    }
  }
  EXPECT_GT(proved, 100);
  EXPECT_GT(slowed, 0);
}

TEST(PaceSearch, SettlesAClaimUnlessItIsCutShort) {
  const std::string claim =
      "kind = 'value'\nvalue = 'white wins'\nplies = 13\nrules = 'achi'\n"
      "set = { line = 'captures', move_limit = 4 }";
  EXPECT_EQ(judged(claim).summary, "at the start: White wins in 13 plies, only by b2");
  Oracles hasty({.open = sourceOf, .searchLimit = 1});
  EXPECT_EQ(judged(claim, hasty).verdict, Verdict::skipped);
}

}  // namespace
}  // namespace morris::test
