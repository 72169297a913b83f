#include <morris/morris.h>

#include <bit>
#include <future>

#include "support/support.h"

namespace {

using namespace morris::api;
using morris::test::errorOf;
using testing::HasSubstr;

/// Sums the plies of every position within `depth` moves.
int explore(const Rules& rules, const Database& database, const Position& position, int depth) {
  int sum = database.probe(position).plies;
  for (const Move& move : depth > 0 ? rules.moves(position) : std::vector<Move>()) {
    sum += explore(rules, database, rules.play(position, move), depth - 1);
  }
  return sum;
}

TEST(Api, ListsMovesAndProbes) {
  const morris::test::TempFolder home;
  const Rules rules("three", {"first_man_not_on="});
  const Database database(rules, home.path());
  EXPECT_EQ(rules.label(), "three first_man_not_on=");
  EXPECT_EQ(rules.moves(rules.start()).size(), 9);
  const std::vector<Move> best = database.bestMoves(rules.start());
  ASSERT_EQ(best.size(), 1);
  EXPECT_EQ(rules.name(best[0]), "b2");
  EXPECT_EQ(rules.points().at(best[0].to), "b2");
  EXPECT_EQ(database.probe(rules.start(), best[0]).plies, 9);
  EXPECT_EQ(database.probe(rules.after("b2")).outcome, Outcome::loss);
}

TEST(Api, RanksAGameWithItsHistory) {
  const morris::test::TempFolder home;
  const Rules rules("three");
  const Database database = Database::solve(rules, {.folder = home.path()});
  const Rules::Game game = Rules::Game(rules, rules.start()).after("b1");
  EXPECT_EQ(database.rank(game).front().name, "b2");
  EXPECT_EQ(game.before().moves().size(), 8);
  const Rules::Game drawn =
      game.before().after("a1 a2 a3 b1 b2 b3 b2-c1 b3-c3 c1-b2 c3-b3 b2-c1 b3-c3 c1-b2 c3-b3");
  EXPECT_THAT(drawn.ending(), HasSubstr("repetition"));
  EXPECT_TRUE(database.rank(drawn).empty());
  EXPECT_THAT(errorOf<Error>([&] { drawn.after("b2-c1"); }), HasSubstr("the game is over"));
}

TEST(Api, SamplesAndProbesManyAndCanBeStopped) {
  const morris::test::TempFolder home;
  const Rules rules("three");
  const Database database(rules, home.path());
  std::vector<Position> positions;
  for (const Database::Row& row : database.sample({.count = 99, .leastPlies = 10}))
    positions.push_back(row.position);
  ASSERT_EQ(positions.size(), 16);
  for (const Value value : database.probeAll(positions)) EXPECT_EQ(value.plies, 10);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(errorOf<Error>([&] { database.probeAll(positions, {.stop = &stop}); }), "interrupted");
  positions[3].white = positions[3].black;
  EXPECT_THAT(errorOf<Error>([&] { database.probeAll(positions); }),
              HasSubstr("at index 3: two men"));
}

TEST(Api, GivesTheSameAnswersFromManyThreads) {
  const morris::test::TempFolder home;
  const Rules rules("three");
  const int expected = explore(rules, Database(rules, home.path()), rules.start(), 4);
  const Database shared(rules, home.path());
  std::vector<std::future<int>> sums(8);
  for (auto& sum : sums)
    sum = std::async(std::launch::async, explore, rules, shared, rules.start(), 4);
  for (auto& sum : sums) EXPECT_EQ(sum.get(), expected);
  EXPECT_GT(expected, 0);
}

TEST(Api, ErrorsNameNoOptionOfTheProgram) {
  const morris::test::TempFolder home;
  const std::string file = home.write("file", "");
  for (const std::string& message :
       {errorOf<Error>([] { Rules("three", {"men=0"}); }),
        errorOf<Error>([] { Rules("three", {"men"}); }),
        errorOf<Error>([&] { Database(Rules("three"), file + "/db"); }),
        errorOf<Error>([&] { Database(Rules("nine"), home.path()); }),
        errorOf<Error>([&] { Database(Rules("nine", {"men=8"}), home.path()); })}) {
    EXPECT_THAT(message,
                testing::Not(testing::AnyOf(HasSubstr("--"), HasSubstr("nothing was thrown"))));
  }
}

TEST(Api, HasPassesAndSecondCaptures) {
  const Rules passing("achi", {"blocked=passes"});
  const Position blocked = passing.after("a1 b1 c1 b2 a2 a3 c2 c3");
  const morris::test::TempFolder home;
  const Move pass = Database(passing, home.path()).bestMoves(blocked).at(0);
  EXPECT_EQ(passing.name(pass), "pass");
  EXPECT_EQ(passing.play(blocked, pass).toMove, Colour::black);

  const Rules taking("nine", {"double_mill=takes_two"});
  const Position position = taking.after("a7 b2 d7 d3 g1 e5 g4 f6");
  const Move last = taking.moves(position).back();
  EXPECT_EQ(taking.name(last), "g7xe5xf6");
  EXPECT_EQ(std::popcount(taking.play(position, last).black), 2);
}

TEST(Api, ChecksWhatItIsGiven) {
  const morris::test::TempFolder home;
  const Rules rules("three");
  EXPECT_THAT(errorOf<Error>([&] { rules.moves({.white = 1U << 20}); }),
              HasSubstr("does not have"));
  EXPECT_THAT(errorOf<Error>([&] { rules.moves({.white = 1, .black = 1}); }), HasSubstr("two men"));
  EXPECT_THAT(errorOf<Error>([&] { rules.name({.to = 9}); }), HasSubstr("does not have"));
  EXPECT_THAT(errorOf<Error>([&] { rules.play(rules.start(), {.to = 4}); }),
              HasSubstr("may not go on b2"));
  EXPECT_THAT(errorOf<Error>([&] { Database(Rules("nine"), home.path()); }),
              HasSubstr("morris solve nine"));
}

TEST(Api, AppliesTheMoveLimit) {
  const morris::test::TempFolder home;
  const Rules rules(morris::test::sourcePath("tests/reference/family/five-limit-12.toml"));
  const morris::Rules own = morris::loadRules(rules.label());
  const Database database(rules, home.path());
  const Database classical(Rules(rules.label(), {"move_limit=none"}), home.path());
  const auto nameOf = [](Value value) {
    return std::array{"loss", "draw", "win"}.at(static_cast<std::size_t>(value.outcome));
  };
  for (const auto& row : morris::test::referenceRows("family/five-limit-12_clock.csv")) {
    const morris::Position read = morris::test::positionIn(own, row);
    const auto [white, black] = morris::bothColours;
    const Position position = {read.men(white), read.men(black), read.hand(white), read.hand(black),
                               static_cast<Colour>(read.toMove)};
    const int clock = std::stoi(row.at("clock"));
    ASSERT_EQ(nameOf(classical.probe(position)), row.at("without_limit"));
    ASSERT_EQ(nameOf(database.probe(position)), nameOf(database.probeAtClock(position, 0)));
    ASSERT_EQ(nameOf(database.probeAtClock(position, clock)), row.at("value"));
    for (const Move& move : database.bestMovesAtClock(position, clock)) {
      ASSERT_EQ(nameOf(database.probeAtClock(position, clock, move)), row.at("value"));
    }
  }
  EXPECT_THAT(errorOf<Error>([&] { database.probeAtClock(rules.start(), -1); }),
              HasSubstr("negative"));
}

TEST(Api, ThrowsForAnUndecidedValueOrRanksItAsSuch) {
  namespace fs = std::filesystem;
  const morris::test::TempFolder home;
  const Rules rules("five", {"men=3", "move_limit=3"});
  Database::solve(rules, {.folder = home.path()});
  // A file in the place of their folder keeps the limit's tables from being solved on demand.
  const fs::path limit =
      std::ranges::find_if(fs::directory_iterator(*fs::directory_iterator(home.path())),
                           fs::directory_iterator(),
                           [](const auto& entry) { return entry.is_directory(); })
          ->path();
  fs::remove_all(limit);
  home.write(limit, "");
  const Database database(rules, home.path());
  const Position won = rules.setUp({"a1 c2 e5", "a5 b3 d3", 0, 0, Colour::white});
  EXPECT_THROW(database.probe(won), Error);
  EXPECT_THROW(database.probeAll({won}), Error);
  EXPECT_FALSE(database.rank(Rules::Game(rules, won)).front().isExact);
  EXPECT_EQ(database.probe(rules.after("a1 b2 a3 b3")).plies, 1);
}

}  // namespace
