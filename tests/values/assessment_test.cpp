#include "values/assessment.h"

#include <random>

#include "game/names.h"
#include "notation/playing.h"
#include "report/report.h"
#include "support/support.h"

namespace morris::test {
namespace {

/// Plain minimax over whole games, which needs a move limit to end.
Value searchGame(Game& game) {
  if (const auto ending = game.ending()) return finalValue(game.rules(), *ending);
  Value best = Value::loss(0);
  for (const Move move : game.legalMoves()) {
    game.play(move);
    best = std::max(best, searchGame(game).forPreviousMover());
    game.undo();
  }
  return best;
}

TEST(Assessment, ReproducesTheGamesNearARepetitionOrTheMoveLimit) {
  const Rules rules = loadRules("three");
  const auto rows = referenceRows("three_history.csv");
  ASSERT_EQ(rows.size(), 12);
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("moves"));
    const Advice report = advise(oracleOf(rules), {.game = gameAfter(rules, row.at("moves"))}, 100);
    const Assessment& assessment = report.assessment;
    std::vector<Move> best = assessment.best();
    std::ranges::sort(best);
    EXPECT_EQ(assessment.value, valueIn(row));
    EXPECT_EQ(moveNames(rules.board, best), row.at("best"));
    EXPECT_EQ(assessment.tableValue, valueIn({{"value", row.at("value_without_history")},
                                              {"plies", row.at("plies_without_history")}}));
    EXPECT_EQ(notesOn(report).size(), assessment.value == assessment.tableValue ? 0 : 1);
    // So the winner does not walk into a repetition.
    EXPECT_TRUE(assessment.value.isDraw() || std::ssize(report.line) == assessment.value.plies());
    EXPECT_TRUE(report.afterLine.ending());
  }
}

TEST(Assessment, ReproducesTheGamesOfSixNearARepetition) {
  const Rules rules = loadRules("six", {"move_limit=none"});
  const Oracle oracle = oracleOf(rules);
  const auto rows = referenceRows("six_repetition.csv");
  ASSERT_EQ(rows.size(), 20);
  for (Row row : rows) {
    SCOPED_TRACE(row.at("moves"));
    row.insert({{"white_in_hand", "0"}, {"black_in_hand", "0"}, {"to_move", "white"}});
    Game game(rules, positionIn(rules, row));
    playMoves(game, row.at("moves"));
    const BestMoves best = oracle.ask(game).best();
    EXPECT_EQ(best.value, valueIn(row));
    EXPECT_FALSE(best.value.mayTakeLonger());
    EXPECT_EQ(moveNames(rules.board, best.moves), row.at("best"));
  }
}

TEST(Assessment, AgreesWithASearchOfWholeGames) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  int changed = 0;
  for (const char* repetitions : {"repetitions=2", "repetitions=3"}) {
    const Rules rules = loadRules("achi", {repetitions, "move_limit=12"});
    const Oracle oracle = oracleOf(rules);
    for (int round = 0; round < 150; ++round) {
      for (Game game(rules); !game.ending();) {
        const Assessment assessment = assess(oracle, game);
        if (!game.position().isPlacing()) {
          ASSERT_EQ(assessment.value, searchGame(game)) << moveNames(rules.board, game.moves());
          changed += assessment.value == assessment.tableValue ? 0 : 1;
        }
        // Passing up wins makes games long enough for their history to matter.
        const auto& moves = assessment.moves;
        const ValuedMove& pick = moves[random() % moves.size()];
        game.play(pick.value == Value::win(1) ? moves.back().move : pick.move);
      }
    }
  }
  EXPECT_GT(changed, 20);
}

TEST(Assessment, WithLimitTablesAgreesWithASearchOfWholeGames) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  const Rules rules = loadRules("achi", {"line=captures", "repetitions=2", "move_limit=4"});
  const Oracle oracle = oracleOf(rules);
  int changed = 0;
  for (int round = 0; round < 150; ++round) {
    for (Game game(rules); !game.ending();) {
      const Assessment assessment = assess(oracle, game);
      ASSERT_TRUE(assessment.isExact());
      if (game.position().inHand() == 0) {
        const Value value = searchGame(game);
        ASSERT_EQ(assessment.value.least(), value.outcome) << moveNames(rules.board, game.moves());
        EXPECT_TRUE(assessment.value.mayTakeLonger() ? assessment.value.plies() <= value.plies
                                                     : assessment.value == value);
        changed += value.outcome == assessment.tableValue.outcome ? 0 : 1;
      }
      game.play(assessment.moves[random() % assessment.moves.size()].move);
    }
  }
  EXPECT_GT(changed, 20);
}

TEST(Assessment, PutsTheDrawWithTheMostTrapsFirst) {
  const Rules rules = loadRules("three");
  std::vector<int> traps;
  for (const ValuedMove& ranked : assessWithTraps(oracleOf(rules), gameAfter(rules, "b1")).moves) {
    if (ranked.value.isDraw()) traps.push_back(ranked.trap.losingReplies);
  }
  EXPECT_THAT(traps, testing::ElementsAre(3, 3, 2));
}

}  // namespace
}  // namespace morris::test
