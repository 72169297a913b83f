// What users stored with an earlier release still opens. Each sample was written by, or for, the
// release that brought its format, and is never changed.

#include <fmt/format.h>
#include <sqlite3.h>

#include "support/support.h"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::EndsWith;

/// Runs the script in a copy of the samples.
Result withSamples(const std::string& script) {
  const Result result = inFolder("set -e; cp -r '" + sourcePath("tests/samples/format-1").string() +
                                 "'/* .\n" + script);
  EXPECT_EQ(result.status, 0) << result.err;
  return result;
}

/// The text of all that a query gives.
std::string rowsOf(const std::string& file, const std::string& query) {
  sqlite3* database = nullptr;
  sqlite3_open_v2(file.c_str(), &database, SQLITE_OPEN_READONLY, nullptr);
  std::string text;
  const auto append = [](void* to, int count, char** cells, char** /*names*/) {
    for (const char* cell : std::span(cells, count)) {
      *static_cast<std::string*>(to) += fmt::format("{}|", cell == nullptr ? "NULL" : cell);
    }
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(database, query.c_str(), append, &text, nullptr), SQLITE_OK) << query;
  sqlite3_close(database);
  return text;
}

TEST(Released, ARuleFileKeepsItsFingerprint) {
  EXPECT_THAT(withSamples("morris rules kite.toml").out, HasSubstr("f4919aa481d51cbf"));
}

TEST(Released, ClaimsGetTheirExpectedVerdicts) {
  EXPECT_THAT(withSamples("morris verify claims.toml").out,
              AllOf(HasSubstr("holds"), HasSubstr("fails"), testing::Not(HasSubstr("skipped"))));
}

TEST(Released, AFileOfOutcomesAgreesWithTheDatabase) {
  const Result result = runMorris({"check", "five", "--set", "move_limit=20", "--outcomes",
                                   sourcePath("tests/samples/outcomes-1/five.outcomes")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("agree with the database"));
}

TEST(Released, AProofHolds) {
  EXPECT_THAT(withSamples("morris check three-no-ban --proof win.proof").out,
              HasSubstr("White wins within 9 plies"));
}

TEST(Released, ASavedGameGoesOnUnchanged) {
  const Result result = withSamples(R"(cp game.txt before.txt
    morris play three --set moving=jump --resume game.txt --save game.txt; cmp game.txt before.txt)");
  EXPECT_THAT(result.out, AllOf(HasSubstr("level hard, with seed 5"), EndsWith("\"a1 b2\"\n")));
}

TEST(Released, ASavedGameWithASetUpGoesOnUnchanged) {
  const Result result = withSamples(R"(cp set-up.txt before.txt
    morris play five --resume set-up.txt --save set-up.txt; cmp set-up.txt before.txt)");
  EXPECT_THAT(result.out, HasSubstr("The move limit draws the game in 38 plies"));
}

TEST(Released, AnAnnotatedGameIsAnnotatedAsItsRecordIs) {
  const std::string record = sourcePath("data/games/three.pgn").string();
  const Result result = withSamples("morris annotate three annotated.pgn --format pgn");
  EXPECT_EQ(result.out, runMorris({"annotate", "three", record, "--format", "pgn"}).out);
  EXPECT_EQ(result.err, "");
}

TEST(Released, AnExportHasTheSchemaAndTheRowsOfSqliteOne) {
  const TempFolder folder;
  runMorris({"export", "table", "three", "--sector", "1,1,2,2", "--fold", "-o", folder / "t.db"});
  for (const std::string query :
       {"PRAGMA user_version", "SELECT sql FROM sqlite_master ORDER BY name",
        "SELECT title, rules, fingerprint, covers, folded FROM game",
        "SELECT * FROM positions ORDER BY id", "SELECT * FROM moves ORDER BY position_id, move"}) {
    const std::string released = rowsOf(sourcePath("tests/samples/format-1/three.sqlite"), query);
    EXPECT_NE(released, "");
    EXPECT_EQ(rowsOf(folder / "t.db", query), released);
  }
}

}  // namespace
}  // namespace morris::test
