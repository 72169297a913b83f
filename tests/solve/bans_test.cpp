// The ban on stepping from mill to mill and back, and the limit for endgames. The values of
// tests/reference/regional are from an independent solver.

#include "game/bans.h"

#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "solve/reach.h"
#include "support/sparse.h"
#include "support/support.h"
#include "surveys/check.h"
#include "surveys/perft.h"

namespace morris::test {
namespace {

class Regional : public testing::TestWithParam<std::string> {
 protected:
  static Row counts() {
    const std::vector<Row> rows = referenceRows("regional/counts.csv");
    return *std::ranges::find(rows, GetParam(), [](const Row& row) { return row.at("game"); });
  }

  static void expectOutcomesAtClocks(const Oracle& oracle, const Database& database) {
    for (const Row& row : referenceRows("regional/" + GetParam() + "_clock.csv")) {
      const Position position = positionIn(oracle.rules(), row);
      const Outcome outcome = oracle.ask(position, std::stoi(row.at("clock"))).outcome();
      ASSERT_EQ(outcomeName(outcome), row.at("value"))
          << positionText(oracle.rules().board, position);
      ASSERT_EQ(outcomeName(database.probe(position).outcome), row.at("without_limit"));
    }
  }

  const Rules rules = regionalGame(GetParam());
  const TempFolder home;
};

INSTANTIATE_TEST_SUITE_P(Games, Regional,
                         testing::Values("no-return-oblong", "no-return-16", "no-return-24",
                                         "endgame-6"),
                         [](const auto& game) { return lettersOf(game.param); });

TEST_P(Regional, HasTheReferenceValuesAndCounts) {
  solveSectors(fullTablesOf(rules), DatabaseHome(home.path()), {.storeAllUpTo = 0});
  const Oracle oracle(rules, {.open = [&](const TableSet& tables) {
                        return finishedTables(tables, *DatabaseHome(home.path()).find(tables));
                      }});
  const Database& database = oracle.tables().database();
  if (rules.hasLimit()) {
    expectOutcomesAtClocks(oracle, database);
  } else {
    const Setups setups(rules);
    int barred = 0;
    for (const Row& row : referenceRows("regional/" + GetParam() + ".csv")) {
      const Position position = positionIn(rules, row);
      ASSERT_EQ(database.probe(position), valueIn(row)) << positionText(rules.board, position);
      ASSERT_EQ(setups.complete(Setup::of(position)), position);
      barred += position.hasBan() ? 1 : 0;
    }
    EXPECT_GT(barred, 10);
  }
  const Row wanted = counts();
  EXPECT_EQ(database.probe(Position::start(rules)),
            valueIn({{"value", wanted.at("start")}, {"plies", wanted.at("plies")}}));
  const auto ways = mapped(splitWords(wanted.at("perft")),
                           [](const auto& word) { return std::uint64_t{std::stoull(word)}; });
  EXPECT_EQ(perft(rules, Position::start(rules), ways.size()).counts, ways);
}

TEST_P(Regional, WhatPlayReachesIsPinned) {
  const Row wanted = counts();
  const auto folder = solveSectors(rules, DatabaseHome(home.path())).folder;
  const Tally tally = sumOf(storeReach(rules, folder).positions);
  EXPECT_EQ(std::max(tally.longest(Outcome::win), tally.longest(Outcome::loss)),
            std::stoi(wanted.at("longest")));
  if (wanted.at("positions").empty()) return;
  EXPECT_EQ(tally.count(Outcome::win), std::stoull(wanted.at("wins")));
  EXPECT_EQ(tally.count(Outcome::draw), std::stoull(wanted.at("draws")));
  EXPECT_EQ(tally.count(Outcome::loss), std::stoull(wanted.at("losses")));
}

class MixedWithBans : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(
    Rules, MixedWithBans,
    testing::Values("men=5", "men=5 flying=true mills_protect=false", "men=5 double_mill=takes_two",
                    "men=5 black_men=4 place_or_move=true white_starts_on=a1,a2,a3,b2",
                    "men=6 black_men=4 blocked=draws", "men=5 white_starts_on=a1,a2,a3,b2,b4",
                    "men=4 moving=jump", "men=5 mills_protect=always",
                    "men=4 moving=hop blocked=passes"),
    [](const auto& changes) { return lettersOf(changes.param); });

TEST_P(MixedWithBans, BothSolversAgreeOnValuesAndStretches) {
  const Rules rules = ladderWithBans(GetParam() + " move_limit=7 endgame_limit=4");
  const TempFolder home;
  const auto stretches = sparselySolved<Stretch>(
      rules, home, {.memory = rules.men % 2 == 0 ? std::optional(0) : std::nullopt});
  const Database values = sparselySolved(rules, home);
  const GameGraph graph(rules);
  const std::vector<Stretch> listed = graph.allValues<Stretch>(rules);
  int barred = 0;
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    barred += position.hasBan() ? 1 : 0;
    if (node % 5 != 0 && withAnyBans(rules, position).size() == 1) continue;
    ASSERT_EQ(values.probe(position), graph.value(node)) << positionText(rules.board, position);
    ASSERT_EQ(stretches.probe(position), listed[node]) << positionText(rules.board, position);
  }
  EXPECT_GT(barred, 50);
  EXPECT_LE(graph.size(), positionBound(rules));
}

// No deep list holds a position with a ban, so the solver must ask whether the limit draws it.
TEST(DeepValues, OfStretchesAreExactUnderABan) {
  const Rules rules = loadRules(sourcePath("tests/reference/too-deep.toml"),
                                {"men=6", "mill_to_mill=no_return", "move_limit=210"});
  const TempFolder home;
  const auto stretches = databaseIn<Stretch>(
      rules, solveSectors(limitTablesOf(rules), DatabaseHome(home.path())).folder);
  const Database values = databaseIn(rules, DatabaseHome(home.path()).findOrCreate(rules));
  int deep = 0;
  int spoilt = 0;
  const auto check = [&](const Position& position) {
    ASSERT_TRUE(stretches.stored(position).has_value());
    ASSERT_TRUE(stretches.followsFromMoves(position, stretches.probe(position)));
    for (const Move move : legalMoves(rules, position)) {
      const Position next = play(rules, position, move);
      if (!next.hasBan()) continue;
      deep += stretches.probe(next).plies >= deepStretch ? 1 : 0;
      spoilt += stretches.probe(next).isDraw() && !values.probe(next).isDraw() ? 1 : 0;
    }
  };
  const Sector sector = {.mover = 6, .waiting = 6};
  for (const MillPair pair : millPairsIn(rules, sector)) {
    const PointSet free = rules.board.points() ^ pair.men ^ only(pair.step.to);
    forEachSubset(free, sector.mover - sizeOf(pair.men), [&](PointSet more) {
      forEachSubset(free ^ more, sector.waiting, [&](PointSet waiting) {
        check(sector.position(pair.men | more, waiting, Colour::white));
      });
    });
  }
  EXPECT_GT(deep, 0);
  EXPECT_GT(spoilt, 0);
}

TEST(Bans, AreSoughtOutByACheckThatOnlySamples) {
  const Rules rules = loadRules("morabaraba-tournament", {"men=5", "black_men=3"});
  const TempFolder home;
  const CheckReport report = checkDatabase(sparselySolved(rules, home), {.sample = 20});
  EXPECT_FALSE(report.isComplete);
  EXPECT_GE(report.startingBans, 20);
}

TEST(Bans, AreWorkedOutAgainForAFileThatIsRebuilt) {
  const Rules rules =
      loadRules("achi", {"line=captures", "men=5", "mill_to_mill=no_return", "endgame_limit=3"});
  const TempFolder home;
  sparselySolved<Stretch>(rules, home);
  const Files whole = filesIn(home.path());
  for (const std::string sector : {"4-4-0-0", "4-4-1-1"}) {
    for (const auto& [name, bytes] : whole) {
      if (!name.ends_with(sector + ".table")) continue;
      ASSERT_TRUE(std::filesystem::remove(home.path() / name));
      sparselySolved<Stretch>(rules, home);
      ASSERT_TRUE(filesIn(home.path()) == whole) << name;
    }
  }
}

}  // namespace
}  // namespace morris::test
