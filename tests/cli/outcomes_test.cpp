#include <nlohmann/json.hpp>

#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Not;

/// Runs the script beside `f`, the file of outcomes of this game.
Result beside(const std::string& game, const std::string& script) {
  return inFolder("morris export outcomes " + game + " -o f || exit 9\n" + script);
}

const std::string winInFive = " --white a1,c2,e5 --black a5,b3,d3 --placed --to-move white";

TEST(ExportOutcomes, LeavesOneFileThatPassesItsCheck) {
  const Result result = beside("three", "ls; morris check three --outcomes f");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, AllOf(testing::StartsWith("f\nf: the checksums hold"),
                                HasSubstr("agree with the database")));
}

TEST(ExportOutcomes, KeepsNoFolderOfARuleFile) {
  const Result result = inFolder(
      "mkdir secret; mv mine.toml secret; morris export outcomes \"$PWD/secret/mine.toml\" -o f; "
      "grep -a name= f",
      {{"mine.toml", "based_on = 'three'"}});
  EXPECT_THAT(result.out, testing::EndsWith("name=mine.toml\n"));
}

TEST(ExportOutcomes, ReadsADatabaseOfTheFirstFormat) {
  const Result result =
      inFolder("set -e; cp -r '" + sourcePath("tests/samples/format-1").string() + R"(' old
    morris export outcomes three -o new; morris export outcomes three --db old -o f; cmp f new; ls old/three-*)");
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST(ExportOutcomes, RefusesWhatItCannotDoAndLeavesNothing) {
  for (const auto& [arguments, status, message] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {"three", 2, "add -o FILE"},
           {"three -o /dev/stdout", 2, "add -o FILE"},
           {"three -o f.csv", 2, "writes outcomes, not .csv"},
           {"nine -o f", 3, "morris solve nine"}}) {
    const Result result = inFolder("morris export outcomes " + arguments + "; s=$?; ls; exit $s");
    EXPECT_EQ(result.status, status) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(result.out, "");
  }
}

TEST(BestFromOutcomes, GivesOutcomesAndSaysThatThereAreNoLengths) {
  const Result result = beside("three", "morris best three --db f --moves b1");
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("With best play Black wins.\n"), HasSubstr("has no lengths"),
                    HasSubstr("*  b2  wins\n"), Not(HasSubstr("plies"))));
}

TEST(BestFromOutcomes, HasEveryMemberOfAnAnswerFromTheDatabase) {
  const json own =
      json::parse(beside("five", "morris best five --db f --format json" + winInFive).out);
  const json full = json::parse(runShell("morris best five --format json" + winInFive).out);
  for (const auto& [name, member] : full.items()) EXPECT_TRUE(own.contains(name)) << name;
  EXPECT_EQ(own["value"], "win");
  EXPECT_EQ(own["plies"], nullptr);
  EXPECT_EQ(own["exact"], true);
}

TEST(BestFromOutcomes, IsUndecidedWhereTheClockOrARepetitionCouldDraw) {
  for (
      const std::string& position :
      {winInFive + " --clock 96",
       std::string(
           R"( --white a1,c1,e3 --black b3,c4,d4 --placed --to-move white --moves "a1-a3 c4-c5 a3-a1 c5-c4 a1-a3 c4-c5")")}) {
    const json answer =
        json::parse(beside("five", "morris best five --db f --format json" + position).out);
    EXPECT_EQ(answer["value"], nullptr) << position;
    EXPECT_EQ(answer["undecided"], "win or draw");
    EXPECT_EQ(answer["best"], json::array());
    EXPECT_THAT(answer["notes"].dump(), HasSubstr("the clock or a repetition"));
  }
}

TEST(BestFromOutcomes, AnswersABatchWithNoDatabaseAtAll) {
  const std::string table = sourcePath("data/tables/three.csv");
  const Result result = beside("three", "MORRIS_DB=f morris best three --batch '" + table + "'");
  EXPECT_EQ(occurrences(result.err, "has no lengths"), 1);
  const std::vector<Row> rows = parseRows(result.out);
  const std::vector<Row> wanted = parseRows(readFile(table));
  ASSERT_EQ(rows.size(), wanted.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    ASSERT_EQ(rows[row].at("value"), wanted[row].at("value")) << row;
    ASSERT_EQ(rows[row].at("plies"), wanted[row].at("plies") == "0" ? "0" : "") << row;
    if (rows[row].at("value") == "draw") {
      ASSERT_EQ(rows[row].at("best"), wanted[row].at("best")) << row;
    }
  }
}

TEST(BestFromOutcomes, RefusesWhatTheFileCannotTell) {
  for (const auto& [command, status, message] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {"morris best achi --db f", 2,
            "f holds the outcomes of 'three', whose rules are not those of achi"},
           {"morris best three --set move_limit=10 --db f", 2, "under a move limit of 60 plies"},
           {"morris best three --db f --why", 2, "--why needs a database"},
           {"morris best three --db f -o p.svg", 2, "needs a folder of databases"},
           {"morris best three --db f -o f", 2, "would be lost"},
           {"morris stats five --db f", 2, "needs a folder of databases"},
           {"morris check three --db f", 2, "check --outcomes"},
           {"morris check three --outcomes none", 2, "cannot open none"},
           {"echo text >t; morris best three --db t", 2, "t is not a file of outcomes"},
           {"truncate -s -1 f; morris best three --db f", 3, "f is damaged: it is cut short"}}) {
    const Result result = beside("three", command);
    EXPECT_EQ(result.status, status) << command;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace morris::test
