#include <random>

#include "base/text.h"
#include "game/names.h"
#include "players/annotation.h"
#include "players/levels.h"
#include "support/support.h"
#include "surveys/subgraph.h"

namespace morris::test {
namespace {

/// For White. Each side plays at its level.
Outcome playOut(const Oracle& oracle, Game game, std::array<Level, 2> levels, std::uint32_t seed) {
  while (!game.ending()) {
    game.play(chooseMove(oracle, game, levels.at(static_cast<std::size_t>(game.position().toMove)),
                         seed));
  }
  const Outcome last = oracle.ask(game).outcome();
  return game.position().toMove == Colour::white ? last : opposite(last);
}

/// The drawn positions of some games between two Easy players.
std::vector<Game> drawnGames(const Oracle& oracle) {
  std::vector<Game> games;
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    for (Game game(oracle.rules()); !game.ending() && game.moves().size() < 20;) {
      if (oracle.ask(game).tableValue().isDraw()) games.push_back(game);
      game.play(chooseMove(oracle, game, Level::easy, seed));
    }
  }
  return games;
}

TEST(Hard, GetsWhatTheMoveLimitAllowsAgainstTheBestDefence) {
  const Rules rules = loadRules(sourcePath("tests/reference/family/five-limit-12.toml"));
  const Oracle oracle = oracleOf(rules);
  std::uint32_t tried = 0;
  for (const Row& row : referenceRows("family/five-limit-12_clock.csv")) {
    if (row.at("without_limit") == "draw" || ++tried % 4 != 0) continue;
    const Game game(rules, positionIn(rules, row), std::stoi(row.at("clock")));
    const Outcome result = playOut(oracle, game, {Level::hard, Level::hard}, tried);
    ASSERT_EQ(outcomeName(game.position().toMove == Colour::white ? result : opposite(result)),
              row.at("value"))
        << joined(positionCells(rules.board, game.position()), ",");
  }
  EXPECT_GT(tried, 1000);
}

TEST(Traps, NameAReplyThatLosesAndPutTheGreatestRiskFirst) {
  const Rules rules = loadRules("five");
  const Oracle oracle = oracleOf(rules);
  int named = 0;
  for (const Game& game : drawnGames(oracle)) {
    int last = Trap::wholeRisk;
    for (const ValuedMove& ranked : assessWithTraps(oracle, game).moves) {
      if (!ranked.tableValue.isDraw()) continue;
      EXPECT_LE(ranked.trap.risk, std::exchange(last, ranked.trap.risk));
      const auto reply = ranked.trap.reply;
      if (!reply) continue;
      ++named;
      const Position next = play(rules, game.position(), ranked.move);
      ASSERT_TRUE(legalMoves(rules, next).contains(*reply));
      EXPECT_TRUE(ranked.trap.replyValue.isLoss());
      EXPECT_EQ(oracle.ask(next).valued(*reply).value, ranked.trap.replyValue);
    }
  }
  EXPECT_GT(named, 20);
}

TEST(Traps, OneRankingServesTheLineHardAnnotationAndStrategies) {
  const Rules rules = loadRules("five");
  const Oracle oracle = oracleOf(rules);
  for (const Game& game : drawnGames(oracle)) {
    SCOPED_TRACE(moveNames(rules.board, game.moves()));
    const Assessment ranking = assessWithTraps(oracle, game);
    const auto firsts =
        mapped(std::span(ranking.moves).first(ranking.firstChoices), &ValuedMove::move);
    EXPECT_EQ(bestLine(oracle, game, 1, Taste::traps).at(0), firsts[0]);
    EXPECT_THAT(firsts, testing::Contains(chooseMove(oracle, game, Level::hard, 1)));
    if (game.quietPlies() == 0) {
      const GraphRequest request = {
          .root = game.position(), .depth = 1, .strategy = game.position().toMove};
      const Subgraph graph = extractSubgraph(oracle, request, {10, 10}).value_or(Subgraph());
      EXPECT_THAT(firsts, testing::Contains(graph.edges.at(0).move));
    }
    if (!ranking.moves.back().value.isLoss()) continue;
    Replayed blunder = {
        .situation = {.game = game}, .firstPly = game.moves().size(), .moves = {{}}};
    blunder.situation.game.play(ranking.moves.back().move);
    EXPECT_EQ(annotate(oracle, blunder).moves.at(0).best, ranking.best());
  }
}

TEST(Levels, WhereALineCapturesOverlookOnlyWhatIsHardToSee) {
  const Rules rules = loadRules("five");
  const Oracle oracle = oracleOf(rules);
  std::map<Level, int> shortest = {{Level::easy, INT_MAX}, {Level::medium, INT_MAX}};
  for (const Game& game : drawnGames(oracle)) {
    const Assessment assessment = assess(oracle, game);
    for (auto& [level, plies] : shortest) {
      const std::vector<int> weights = moveWeights(level, game, assessment);
      for (std::size_t at = 0; at < weights.size(); ++at) {
        const Value value = assessment.moves[at].value.bound();
        if (weights[at] > 0 && value.isLoss()) plies = std::min(plies, value.plies);
      }
    }
  }
  EXPECT_LT(shortest[Level::easy], 9);
  EXPECT_THAT(shortest[Level::medium], testing::AllOf(testing::Gt(9), testing::Lt(INT_MAX)));
}

TEST(Levels, WhereALineCapturesEachBeatsTheOneBelow) {
  const Rules rules = loadRules("five");
  const Oracle oracle = oracleOf(rules);
  for (const std::array<Level, 2> pair :
       {std::array{Level::medium, Level::easy}, {Level::hard, Level::medium}}) {
    std::map<Outcome, int> results;
    for (std::uint32_t seed = 0; seed < 20; ++seed)
      ++results[playOut(oracle, Game(rules), pair, seed)];
    EXPECT_GT(results[Outcome::win], 3 * results[Outcome::loss] + 4) << levelName(pair[0]);
  }
}

}  // namespace
}  // namespace morris::test
