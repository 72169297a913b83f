#include <nlohmann/json.hpp>

#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;

TEST(Solve, ComparesTheDefaultGames) {
  const Result result = runMorris({"solve"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, ContainsRegex("positions +5,381 +5,390 +3,870"));
  EXPECT_THAT(result.out, ContainsRegex("start +draw +White wins in 9 plies +draw"));
  EXPECT_THAT(result.out, ContainsRegex("2 B8 +ban B8 +2 B8 +W9 +B8"));
}

TEST(Solve, SurvivesAKillAFullDiskAndCtrlC) {
  // A lock on the second set of tables holds the solve between the two, until the signal comes.
  const Result result = inFolder(R"(set -m
    solve() { morris solve five --threads 1 --db "$@" >/dev/null; }
    solve whole; mkfifo remarks
    for signal in KILL INT; do
      limit=$(echo whole/*/move_limit*); limit=$signal/${limit#whole/}
      mkdir -p $limit; exec 3<$limit; flock 3
      morris solve five --threads 1 --db $signal >/dev/null 2>remarks 3<&- &
      { grep -q 'waiting for another'; kill -$signal $!; cat >/dev/null; } <remarks
      wait $!; echo "status $?"; exec 3<&-; ls $limit
      solve $signal; diff -r whole $signal && echo same
    done
    (ulimit -f 40; solve full; echo "status $?"); find full -name '*.partial'
    solve full; diff -r whole full && echo same)");
  EXPECT_EQ(result.out, "status 137\nsame\nstatus 130\nsame\nstatus 3\nsame\n");
  EXPECT_THAT(result.err, HasSubstr("File too large"));
}

TEST(Db, ListsCopiesAndRemoves) {
  const Result result = inFolder(R"(
    morris solve three --set men=4 --db one >/dev/null; cp -r one two; chmod -R a-w two
    morris best three --set men=4 --db two --format csv | tail -n 1; morris db --db two
    chmod -R u+w two; morris db remove three --set men=4 --db two; ls two
    morris db remove three --db two; echo "status $?"
    env -u MORRIS_DB XDG_DATA_HOME="$PWD/data" morris best three -q >/dev/null; ls data/morris)");
  EXPECT_THAT(
      result.out,
      ContainsRegex(
          "^,,4,4,white,.*three men=4 +[0-9.]+ kB +ready.*Removed three men=4.*status 3\nthree-"));
}

TEST(Best, GivesTheFieldsThatScriptsRelyOn) {
  const json answer =
      json::parse(runMorris({"best", "three", "--moves", "b1", "--format", "json"}).out);
  EXPECT_EQ(answer["rules"], "three");
  EXPECT_EQ(answer["to_move"], "black");
  EXPECT_EQ(answer["value"], "win");
  EXPECT_EQ(answer["plies"], 7);
  EXPECT_EQ(answer["best"], json({"b2"}));
  EXPECT_EQ(answer["moves"][0], json({{"move", "b2"}, {"value", "win"}, {"plies", 7}}));
  EXPECT_TRUE(answer["moves"][1]["plies"].is_null());
  EXPECT_EQ(answer["line"].size(), 7);
}

TEST(Best, SpeaksLikeAPlayer) {
  EXPECT_THAT(runMorris({"best", "three", "--moves", "b1"}).out,
              ContainsRegex("\\[W\\].*b2 +wins in 7 plies.*a1 c1  draws"));
  EXPECT_THAT(runMorris({"best", "three", "--white", "b2"}).out,
              HasSubstr("White wins in 8 plies"));
  EXPECT_THAT(runMorris({"best", "three", "--moves", "a1 a2 b1 b2 c1"}).out,
              HasSubstr("White wins with the line a1 b1 c1"));
  EXPECT_THAT(runMorris({"best", "three", "--format", "svg"}).out, HasSubstr("<svg"));
}

TEST(Best, NamesTheManToTakeWhenAFenOwesACapture) {
  const Result result = runMorris({"best", "nine", "--set", "men=3", "--format", "json", "--fen",
                                   "********/****@*@*/OO*****O w p r 3 0 2 1 1 0 0 0 0 0 0 0 3"});
  const json answer = json::parse(result.out);
  EXPECT_EQ(answer["best"], json({"xb4", "xd2"}));
  EXPECT_EQ(answer["plies"], 1);
}

TEST(Batch, ReproducesAReferenceFile) {
  const auto expected = referenceRows("three_positions.csv");
  auto rows = parseRows(
      runMorris({"best", "three", "--batch", sourcePath("tests/reference/three_positions.csv")})
          .out);
  for (Row& row : rows) row.erase("best");
  EXPECT_TRUE(rows == expected);
}

TEST(Batch, ABadRowKeepsItsPlaceAndStaysText) {
  const Result result =
      runMorris({"best", "three", "--batch", "-"}, "white,black\n=SUM(A1),\nb1,\n");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, testing::EndsWith("best\n'=SUM(A1),,,,,,,\nb1,,2,3,black,win,7,b2\n"));
  EXPECT_THAT(result.err, HasSubstr("standard input:2:"));
}

TEST(Batch, AnswersEachRowOfAPipeAsItArrives) {
  const Result result = runShell(R"(coproc morris best three --batch -
    echo white,black >&"${COPROC[1]}"; read -r -t 60 header <&"${COPROC[0]}"
    for row in b1, '"a1,' a1,; do echo $row >&"${COPROC[1]}"; read -r -t 60 answer <&"${COPROC[0]}"; echo "$answer"; done)");
  EXPECT_EQ(result.out,
            "b1,,2,3,black,win,7,b2\n\"a1,\",,,,,,,\na1,,2,3,black,draw,,a2 a3 b1 b2 c1 c3\n");
}

TEST(Annotate, MarksMistakesAndGoesOnPastABadGame) {
  const Result result =
      runMorris({"annotate", "three", "-", "--format", "json"}, "a1 a1\n\nb1 a1 b2 b3 a3");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("game 1, standard input:1: move 1, 'a1' by Black"));
  const json games = json::parse(result.out)["games"];
  ASSERT_EQ(games.size(), 2);
  const json& moves = games[1]["moves"];
  EXPECT_EQ(moves[0]["threw_away"], "draw");
  EXPECT_EQ(moves[0]["after"], json({{"value", "loss"}, {"plies", 8}}));
  EXPECT_EQ(moves[1]["threw_away"], "win");
  EXPECT_EQ(moves[1]["best"], json({"b2"}));
  EXPECT_EQ(games[1]["black"]["wins_thrown_away"], 1);
}

TEST(Annotate, ReadsItsOwnPgnBack) {
  const std::string game =
      "[White \"A \\\"} (name\"]\n" + readFile(sourcePath("data/games/three.pgn"));
  const Result first = runMorris({"annotate", "three", "-", "--format", "pgn"}, game + "\n" + game);
  EXPECT_THAT(first.out, ContainsRegex("1\\. b1\\?\\? \\{.*Turning point"));
  EXPECT_EQ(runMorris({"annotate", "three", "-", "--format", "pgn"}, first.out).out, first.out);
}

TEST(Program, ExitsWithTheStatusOfTheFault) {
  for (const auto& [command, status, message] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {"morris", 2, "needs a command"},
           {"morris bets three", 2, "did you mean 'best'?"},
           {"morris best three --move a1", 2, "did you mean '--moves'?"},
           {"morris best three --moves a1 b2", 2, "put a list in quotes"},
           {"morris best three --format xml", 2, "--format must be"},
           {"morris best three --batch none.csv", 2, "cannot read none.csv"},
           {"morris solve --threads 0", 2, "--threads must be"},
           {"morris best nine", 3, "morris solve nine"},
           {"morris solve >/dev/full", 3, "No space left"}}) {
    const Result result = runShell(command);
    EXPECT_EQ(result.status, status) << command;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
  }
}

TEST(Program, AFailedWriteLeavesTheOldFileAndAClosedPipeIsQuiet) {
  const Result result = inFolder(R"(morris solve three >/dev/null; echo old > table.csv
    (ulimit -f 20; morris export table three -o table.csv 2>/dev/null; echo "status $?"); ls; cat table.csv
    morris export table three | head -c 5)");
  EXPECT_EQ(result.out, "status 3\ntable.csv\nold\nwhite");
  EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace morris::test
