#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/text.h"
#include "support/json_output.h"

namespace morris::test {
namespace {

using testing::AllOf;

constexpr std::string_view won = "five --white a1,c2,e5 --black a5,b3,d3 --placed --to-move white";

nlohmann::json bestOf(const std::string& arguments) { return jsonOf("best " + arguments); }

TEST(MoveLimit, ABatchWithAClockReproducesTheReference) {
  const std::string stem = sourcePath("tests/reference/family/five-limit-12");
  const auto wanted = referenceRows("family/five-limit-12_clock.csv");
  const auto timed =
      parseRows(runMorris({"best", stem + ".toml", "--batch", stem + "_clock.csv"}).out);
  const auto untimed = parseRows(runMorris({"best", stem + ".toml", "--set", "move_limit=none",
                                            "--batch", stem + "_clock.csv"})
                                     .out);
  ASSERT_GT(wanted.size(), 1500);
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    ASSERT_EQ(timed.at(row).at("value"), wanted[row].at("value")) << row;
    ASSERT_EQ(timed.at(row).at("clock"), wanted[row].at("clock")) << row;
    ASSERT_EQ(untimed.at(row).at("value"), wanted[row].at("without_limit")) << row;
  }
}

TEST(MoveLimit, OnlyAWholeNumberIsAClock) {
  std::string batch = "white;black;white_in_hand;black_in_hand;to_move;CLOCK\n";
  for (const char* clock : {"99", "99.0", "5000000000", "0", "", "9:30", "-1", "99.5"})
    batch += fmt::format("a1 c2 e5;a5 b3 d3;0;0;white;{}\n", clock);
  const Result result = runMorris({"best", "five", "--batch", "-"}, batch);
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(joined(mapped(parseRows(result.out), [](const Row& row) { return row.at("value"); })),
            "draw draw draw win win win win win");
  EXPECT_THAT(result.out, HasSubstr(",9:30\n"));
}

TEST(MoveLimit, BestGivesThePliesToTheCaptureAndKnowsTheLastClockThatWins) {
  const auto early = bestOf(std::string(won));
  const int stretch = early["plies_to_capture"];
  EXPECT_EQ(early["value"], "win");
  EXPECT_EQ(early["moves"][0]["plies_to_capture"], stretch);
  EXPECT_EQ(bestOf(fmt::format("{} --clock {}", won, 100 - stretch))["value"], "win");
  const auto late = bestOf(fmt::format("{} --clock {}", won, 101 - stretch));
  EXPECT_EQ(late["value"], "draw");
  EXPECT_EQ(late["exact"], true);
  EXPECT_EQ(late["without_history"]["value"], "win");
  EXPECT_THAT(late["notes"].dump(), HasSubstr("a win only without the limit"));
}

TEST(MoveLimit, TheClockIsThatOfTheSetUpOrElseOfThePositionReached) {
  EXPECT_EQ(bestOf(fmt::format("{} --clock 10 --moves a1-c1", won))["clock"], 11);
  EXPECT_EQ(bestOf("three --clock 10 --moves 'a1 b2 c3 a3 c1 b1 c3-c2'")["clock"], 10);
  EXPECT_THAT(runShell(fmt::format("morris best {} --clock 100", won)).out,
              HasSubstr("Draw by the move limit"));
  EXPECT_EQ(runShell(fmt::format("morris best {} --clock -1", won)).status, 2);
}

/// A file in the place of their folder keeps the tables for the limit from being solved on demand.
Result withoutLimitTables(const std::string& script) {
  return inFolder(R"sh(export MORRIS_DB=db; morris solve five -q >/dev/null
    folder=$(echo db/*/move_limit*); rm -r $folder; touch $folder
    )sh" + script);
}

TEST(MoveLimit, WithoutItsTablesOnlyWhatDependsOnThemIsUndecided) {
  const auto answer = [](int clock) {
    return nlohmann::json::parse(
        withoutLimitTables(fmt::format("morris best {} --clock {} --format json", won, clock)).out);
  };
  const auto late = answer(97);
  EXPECT_EQ(late["value"], nullptr);
  EXPECT_EQ(late["undecided"], "win or draw");
  EXPECT_EQ(late["exact"], false);
  EXPECT_THAT(late["notes"].dump(), HasSubstr("`morris solve five` builds them"));
  EXPECT_EQ(answer(0)["plies"], 5);
  EXPECT_EQ(answer(0)["exact"], true);
}

TEST(MoveLimit, AnUndecidedRowIsEmptyWithARemarkAndNoError) {
  const Result result = withoutLimitTables(R"sh(
    printf '%s\n' white,black,white_in_hand,black_in_hand,to_move,clock \
      'a1 c2 e5,a5 b3 d3,0,0,white,97' 'a1 c2 e5,a5 b3 d3,0,0,white,0' | morris best five --batch -)sh");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(parseRows(result.out).at(0).at("value"), "");
  EXPECT_EQ(parseRows(result.out).at(1).at("value"), "win");
  EXPECT_THAT(result.err, AllOf(HasSubstr("standard input:2: "), HasSubstr("win or draw"),
                                HasSubstr("`morris solve five` builds them")));
}

TEST(MoveLimit, SolveAddsItsTablesToADatabaseThatItLeavesAlone) {
  const Result result = inFolder(R"sh(set -e; export MORRIS_DB=db
    morris solve five --set move_limit=12 --no-limit >/dev/null; test ! -e db/*/move_limit*
    ls -i db/*/*.table >before; morris solve five --set move_limit=12 --format json
    ls -i db/*/*.table | cmp - before; test -e db/*/move_limit=12*/manifest.txt)sh");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_GT(nlohmann::json::parse(result.out)["games"][0]["spoilt_wins"], 0);
}

TEST(MoveLimit, ChangesTheStartForSolveCompareAndVerify) {
  EXPECT_THAT(runShell("morris solve three-no-ban --set move_limit=2").out,
              testing::ContainsRegex("start +draw"));
  EXPECT_THAT(runShell("morris compare three-no-ban --vary move_limit=2,3").out,
              testing::ContainsRegex("2 +draw\n3 +White wins in 9 plies"));
  const std::string claim = R"([[claim]]
    id = "wins"
    text = "So."
    kind = "value"
    value = "white wins"
    rules = "three-no-ban"
    set = { move_limit = 2 }
    )";
  const auto verdict = [](const std::string& text) {
    const Result result = inFolder("morris verify mine.toml --format json", {{"mine.toml", text}});
    return nlohmann::json::parse(result.out)["claims"][0]["verdict"];
  };
  EXPECT_EQ(verdict(claim), "fails");
  EXPECT_EQ(verdict(claim + "draw_rules = false"), "holds");
}

TEST(Repetition, ASearchThatReachesItsLimitLeavesTheMoveUndecided) {
  const std::string shuffled =
      "five --white a1,c1,e3 --black b3,c4,d4 --placed --to-move white"
      " --moves 'a1-a3 c4-c5 a3-a1 c5-c4 a1-a3 c4-c5'";
  EXPECT_EQ(bestOf(shuffled)["moves"][1]["value"], "draw");
  const auto hasty = bestOf(shuffled + " --search-limit 1");
  EXPECT_EQ(hasty["best"], nlohmann::json({"e3-e1"}));
  EXPECT_EQ(hasty["moves"][1]["undecided"], "win or draw");
  EXPECT_THAT(hasty["notes"].dump(), HasSubstr("--search-limit"));
}

TEST(MoveLimit, ItsTablesAreListedCheckedMendedAndRemovedWithTheDatabase) {
  const Result result = inFolder(fmt::format(R"sh(export MORRIS_DB=db
    morris solve five --set move_limit=12; morris db
    truncate -s 99 db/*/move_limit*/3-3-0-0.table
    morris best {} --set move_limit=12; echo "status $?"
    morris solve five --set move_limit=12 >/dev/null
    morris check five --set move_limit=12
    morris db remove five; echo "left: [$(ls db)]")sh",
                                             won));
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("the move limit makes draws of"), HasSubstr("with the move limit 12"),
                    HasSubstr("status 3"), HasSubstr("under its move limit: the checksums"),
                    HasSubstr("left: []")));
  EXPECT_THAT(result.err, HasSubstr("`morris solve five --set move_limit=12` rebuilds it"));
}

TEST(MoveLimit, AGameThatNeedsNoTablesSaysSo) {
  const Result result =
      runShell("morris solve three --with-limit; morris solve five --set move_limit= --with-limit");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("three needs no more tables"), HasSubstr("has no move limit")));
  EXPECT_EQ(runShell("morris check three --with-limit").status, 2);
}

TEST(MoveLimit, AClaimCountsTheWinsThatItSpoilsAndItsExampleIsOne) {
  const Result result =
      inFolder("morris verify mine.toml --format json", {{"mine.toml", R"([[claim]]
    id = "spoils"
    text = "How many?"
    kind = "limit"
    readings = [{ rules = "five", set = { move_limit = 12 } }, { rules = "nine-alfonso" }])"}});
  const auto claims = nlohmann::json::parse(result.out)["claims"];
  EXPECT_EQ(claims[1]["verdict"], "vacuous");
  EXPECT_GT(claims[0]["counts"]["spoilt_wins"], 0);
  std::smatch men;
  const std::string example = claims[0]["details"][1];
  ASSERT_TRUE(
      std::regex_search(example, men, std::regex("White ([^;]+); Black ([^;]+); White to move")));
  const auto answer = bestOf(
      fmt::format("five --set move_limit=12 --white '{}' --black '{}' --placed --to-move white",
                  men.str(1), men.str(2)));
  EXPECT_EQ(answer["value"], "draw");
  EXPECT_EQ(answer["without_history"]["value"], "win");
}

}  // namespace
}  // namespace morris::test
