#include <sqlite3.h>

#include <set>

#include "finding/position_table.h"
#include "report/json.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::StartsWith;

std::string tableOf(const std::string& arguments) {
  const Result result = runShell("morris export table " + arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.out;
}

/// An exported SQLite file, open for queries.
class Exported {
 public:
  explicit Exported(const std::string& arguments) {
    tableOf(arguments + " -o " + folder_ / "table.db");
    sqlite3_open((folder_ / "table.db").c_str(), &connection_);
  }
  Exported(const Exported&) = delete;
  Exported& operator=(const Exported&) = delete;
  ~Exported() { sqlite3_close(connection_); }

  /// The first cell of the answer, or the error.
  std::string ask(const std::string& query) const {
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(connection_, query.c_str(), -1, &statement, nullptr);
    std::string answer = sqlite3_step(statement) == SQLITE_ROW
                             ? reinterpret_cast<const char*>(sqlite3_column_text(statement, 0))
                             : sqlite3_errmsg(connection_);
    sqlite3_finalize(statement);
    return answer;
  }

 private:
  TempFolder folder_;
  sqlite3* connection_ = nullptr;
};

TEST(ExportTable, ShippedTablesAreFresh) {
  for (const std::string& game : defaultGames()) {
    const std::string file = "data/tables/" + game + ".csv";
    EXPECT_TRUE(tableOf(game) == readFile(sourcePath(file)))
        << "stale: run `morris export table " << game << " -o " << file << "`";
  }
}

TEST(ExportTable, HoldsTheReferencePositions) {
  for (const std::string& game : defaultGames()) {
    std::multiset<Row> exported;
    for (Row row : parseRows(tableOf(game))) {
      row.erase("best");
      exported.insert(row);
    }
    const std::vector<Row> reference = referenceRows(game + "_positions.csv");
    EXPECT_TRUE(exported == std::multiset<Row>(reference.begin(), reference.end())) << game;
  }
}

TEST(ExportTable, IsWhatABatchAnswers) {
  for (const std::string arguments : {"three", "five --sector 3,3 --value loss --min-plies 10"}) {
    const std::string table = tableOf(arguments);
    const std::string game = arguments.substr(0, arguments.find(' '));
    EXPECT_GT(table.size(), 1000);
    EXPECT_TRUE(runMorris({"best", game, "--batch", "-", "--format", "csv"}, table).out == table);
  }
}

TEST(ExportTable, FiltersAndFolds) {
  EXPECT_EQ(parseRows(tableOf("three --fold")).size(), 741);
  EXPECT_EQ(parseRows(tableOf("three --value draw")).size(), 1209);
  EXPECT_EQ(parseRows(tableOf("three --sector 0,0,3,3 --sector '0 1 3 2'")).size(), 1 + 8);
  EXPECT_EQ(parseRows(tableOf("five --sector 2,2,3,3 --value loss")).size(), 96);
  std::set<std::string> depths;
  for (const Row& row : parseRows(tableOf("three --min-plies 8 --max-plies 9"))) {
    depths.insert(row.at("plies"));
  }
  EXPECT_THAT(depths, testing::ElementsAre("8", "9"));
}

TEST(ExportTable, JsonIsOneObjectEvenWhenEmpty) {
  const Json json = Json::parse(tableOf("three-no-ban --format json"));
  EXPECT_EQ(json["fingerprint"], fingerprint(loadRules("three-no-ban")));
  EXPECT_EQ(json["positions"].size(), 5390);
  EXPECT_EQ(json["positions"][0].dump(),
            R"({"white":[],"black":[],"white_in_hand":3,"black_in_hand":3,"to_move":"white",)"
            R"("value":"win","plies":9,"best":["b2"]})");
  EXPECT_EQ(Json::parse(tableOf("three --min-plies 99 --format json"))["positions"], Json::array());
}

TEST(ExportTable, RefusesWithTheCause) {
  const std::map<std::string, std::string> causes = {
      {"nine", "TB as CSV"},
      {"three --sector 4,4", "has no sector '4,4'"},
      {"three --value draw --min-plies 1", "a draw has no plies"},
      {"three --min-plies 5 --max-plies 4", "more than --max-plies"},
      {"three --limit 2 --sample 2", "give one of the two"},
      {"three --from-play", "needs --sample N"},
      {"three --zugzwang --value win", "the side to move loses"},
      {"three --all-moves", "needs --format json"},
      {"three --format svg", "a sheet holds 360 diagrams"},
      {"three --min-plies 99 --format svg", "nothing to draw"},
      {"three --format sqlite", "add -o FILE"}};
  for (const auto& [arguments, cause] : causes) {
    const Result result = runShell("morris export table " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
}

TEST(ExportTable, ALimitTakesTheFirstRowsAndASeedFixesASample) {
  const std::string wins = "five --value win --min-plies 41";
  EXPECT_THAT(tableOf(wins), StartsWith(tableOf(wins + " --limit 7")));
  EXPECT_EQ(parseRows(tableOf(wins + " --limit 7")).size(), 7);
  for (const std::string sample : {"five --sample 30", "five --sample 30 --from-play"}) {
    EXPECT_EQ(tableOf(sample + " --seed 4"), tableOf(sample + " --seed 4 --threads 1"));
    EXPECT_NE(tableOf(sample + " --seed 4"), tableOf(sample + " --seed 5"));
    EXPECT_EQ(runMorris({"best", "five", "--batch", "-"}, tableOf(sample)).out, tableOf(sample));
    EXPECT_EQ(runShell("morris export table " + sample + " | cut -d, -f1-7").out,
              tableOf(sample + " --values-only"));
  }
}

TEST(ExportTable, ASearchThatFindsTooLittleEndsAndSaysSo) {
  for (const auto& [arguments, remark] : std::map<std::string, std::string>{
           {"five --min-plies 900 --sample 5", "No position passes the filters"},
           {"five --min-plies 900 --sample 5 --from-play", "No position of the games played"},
           {"three --min-plies 10 --sample 99", "Only 16 positions pass the filters"},
           {"three --sector 0,0,3,3 --sample 2 --from-play",
            "Only 1 position of the games played"}}) {
    const Result result = runShell("morris export table " + arguments);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr(remark));
  }
}

TEST(ExportTable, JsonCanValueEveryMoveAsABatchDoes) {
  const Json row = Json::parse(tableOf(
      "three --sector 0,1,3,2 --value win --limit 1 --all-moves --format json"))["positions"][0];
  EXPECT_EQ(row["move_values"].size(), 8);
  EXPECT_EQ(row["move_values"][0].dump(), R"({"move":"b2","value":"win","plies":7})");
  const Json answer =
      Json::parse(runMorris({"best", "three", "--batch", "-", "--all-moves", "--format", "json"},
                            "moves,move_values\na2,mine\n")
                      .out);
  EXPECT_EQ(answer["move_values"], row["move_values"]);
  EXPECT_EQ(answer["moves"], "a2");
  EXPECT_EQ(answer["move_values_2"], "mine");
}

TEST(Stats, ShowsTheLongestWinAsACommandThatFindsIt) {
  for (const std::string game :
       {"three", "five", "five --set move_limit=6", "achi --fold", "tant-fant"}) {
    const Json win = Json::parse(runShell("morris stats --format json " + game).out)["longest_win"];
    const std::string command = win["command"];
    const Json answer = Json::parse(runShell(command + " --format json").out);
    EXPECT_EQ(answer["value"], "win") << command;
    EXPECT_EQ(answer["plies"], win["plies"]) << command;
    EXPECT_THAT(runShell("morris stats " + game).out, testing::EndsWith("\n" + command + "\n"));
  }
}

const std::string movesThatAgreeWithTheirTargets =
    "SELECT count(*) FROM moves m JOIN positions p ON p.id = m.next_id WHERE m.plies IS p.plies + "
    "1";

TEST(ExportTable, SqliteJoinsMovesToPositions) {
  const Exported whole("three");
  EXPECT_EQ(whole.ask("SELECT count(*) FROM positions"), "5381");
  EXPECT_EQ(whole.ask(movesThatAgreeWithTheirTargets), "21444");
  EXPECT_EQ(
      whole.ask("SELECT group_concat(move, ' ') FROM moves WHERE position_id = 0 AND is_best"),
      "a1 a3 c1 c3");
  const Exported folded("three --fold");
  EXPECT_EQ(folded.ask(movesThatAgreeWithTheirTargets), folded.ask("SELECT count(*) FROM moves"));
}

TEST(ExportTable, SqliteValuesAMoveWithItsOwnPlyOnTheClock) {
  const Exported limited("three --set move_limit=4");
  EXPECT_EQ(limited.ask("PRAGMA user_version"), "1");
  EXPECT_EQ(limited.ask("SELECT max(plies) FROM positions WHERE white_in_hand + black_in_hand = 0"),
            "4");
  // The next row has the clock at 0 again, so it is lost where the move comes a ply too late.
  EXPECT_EQ(limited.ask("SELECT group_concat(DISTINCT m.value) FROM moves m JOIN positions p ON "
                        "p.id = m.next_id WHERE p.plies = 4 AND m.move LIKE '%-%'"),
            "draw");
}

TEST(ExportTable, SqliteJoinsTheSectorsOfACapturingGame) {
  const Exported part("five --fold --sector 1,2,4,3 --sector 2,2,3,3");
  const std::string fromFirst =
      " AND position_id IN (SELECT id FROM positions WHERE to_move='black')";
  const std::string moves = part.ask("SELECT count(*) FROM moves WHERE true" + fromFirst);
  EXPECT_GT(std::stoi(moves), 1000);
  EXPECT_EQ(part.ask(movesThatAgreeWithTheirTargets + fromFirst), moves);
}

TEST(ExportTable, SqliteOfReachablePositionsHasARowWhereverABanLeads) {
  const Exported whole(
      "achi --set line=captures --set men=5 --set mill_to_mill=no_return --set move_limit=none "
      "--reachable --fold");
  EXPECT_NE(whole.ask("SELECT count(*) FROM moves JOIN bans ON bans.position_id = next_id"), "0");
  EXPECT_EQ(whole.ask(movesThatAgreeWithTheirTargets), whole.ask("SELECT count(*) FROM moves"));
}

TEST(ExportTable, ATitleStaysText) {
  const TempFolder folder;
  const std::string title = R"sql(=1+1, </script> "a" '); DROP TABLE game; --)sql";
  const std::string file = folder.write("odd.toml", "title = '''" + title + "'''\n" +
                                                        R"(men = 2
line = "wins"
moving = "none"
[board]
lines = ["a1 b1 c1", "a1 a2 a3"])");
  EXPECT_EQ(Exported(file).ask("SELECT title FROM game"), title);
  // CSV holds nothing that the user wrote.
  EXPECT_THAT(tableOf(file), StartsWith("white,black,"));
  EXPECT_EQ(tableOf(file).find_first_of("=<\"'"), std::string::npos);
}

TEST(PositionTable, ArrangementsAreNumberedInOrder) {
  const Rules rules = loadRules("five");
  const PositionTable table(oracleOf(rules), {.sectors = {{2, 2, 3, 3}}});
  std::vector<std::uint64_t> ids;
  table.forEachRow(
      [&](const TableRow& row) { ids.push_back(table.idOf(row.position).value_or(0)); });
  ASSERT_EQ(ids.size(), arrangements(rules.board, {2, 2, 3, 3}));
  EXPECT_EQ(std::ranges::adjacent_find(ids, [](auto one, auto next) { return next != one + 1; }),
            ids.end());
}

}  // namespace
}  // namespace morris::test
