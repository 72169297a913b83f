// Games and positions as other programs write them, and the PGN that we write for those programs.

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "game/names.h"
#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// The one game of `text`, annotated.
json annotated(const std::string& text, const std::string& rules = "five") {
  const Result result = runShell("morris annotate " + rules + " - --format json", text);
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out)["games"][0];
}

json best(const std::string& arguments) {
  const Result result = runShell("morris best --format json " + arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out);
}

TEST(Record, MayStopWithACaptureOwed) {
  const json game = annotated("1. a1 b2 2. c1 b4 3. e1");
  EXPECT_EQ(game["moves"].size(), 5);
  EXPECT_EQ(game["capture_owed"], true);
  const json answer = best("five --moves 'a1 b2 c1 b4 e1'");
  EXPECT_EQ(answer["capture_owed"], true);
  EXPECT_THAT(answer["moves"], testing::SizeIs(2));
  EXPECT_THAT(answer["best"][0].get<std::string>(), StartsWith("xb"));
  EXPECT_EQ(answer["plies"], game["moves"][4]["after"]["plies"]);
}

TEST(Record, MayMarkAMoveAndItsCaptureApart) {
  for (const std::string move : {"e1!xb2", "e1?! xb2!", "e1 $3xb2", "e1 $3 xb2 $4", "e1 {!} xb2"}) {
    EXPECT_EQ(annotated("1. a1 b2 2. c1 b4 3. " + move + " b2 *")["moves"][4]["move"], "e1xb2");
  }
}

TEST(Record, MayGoOnPastADraw) {
  const std::string round = "c3-c2 a3-a2 c2-c3 a2-a3 ";
  const std::string moves = "a1 b2 c3 a3 c1 b1 " + round + round + round;
  const json game = annotated(moves, "three");
  EXPECT_EQ(game["moves"].size(), 18);
  EXPECT_THAT(game["remarks"].dump(),
              HasSubstr("a draw by repetition could have been claimed after 7... a2-a3"));
  EXPECT_THAT(annotated(moves, "three --set repetitions= --set move_limit=2")["remarks"].dump(),
              HasSubstr("the move limit could have been claimed after 4... a3-a2"));
}

TEST(Record, WideBracketsHoldARemark) {
  const json plain = annotated("1. a1 (slow) b2", "three");
  EXPECT_EQ(annotated("1. a1 （slow） b2", "three"), plain);
  EXPECT_EQ(annotated("1. a1（slow）b2", "three"), plain);
}

TEST(Record, AResultThatContradictsTheBoardGetsARemark) {
  const std::string moves = "1. a1 a2 2. b1 b2 3. c1 ";
  EXPECT_THAT(annotated("[Result \"0-1\"]\n" + moves, "three")["remarks"],
              ElementsAre("the result 0-1 contradicts the board, which gives 1-0"));
  EXPECT_THAT(annotated(moves + "1-0", "three")["remarks"], IsEmpty());
  // A game may be resigned.
  EXPECT_THAT(annotated("1. a1 a2 0-1", "three")["remarks"], IsEmpty());
}

TEST(Record, DrawnMovesGetNoWarningAboutWins) {
  const std::string rules = "five --set move_limit=2";
  const json game = annotated("1. b2 d4 2. d2", rules);
  for (const json& move : game["moves"]) EXPECT_EQ(move["after"]["value"], "draw");
  EXPECT_EQ(game["exact"], true);
  // A file in the place of their folder keeps the tables for the limit from being solved.
  const Result result = inFolder(R"sh(export MORRIS_DB=db; rules="five --set move_limit=2"
    morris solve $rules >/dev/null; folder=$(echo db/*/move_limit*); rm -r $folder; touch $folder
    echo "1. b2 d4 2. d2 * 1. a1 a5 2. e1 e5 3. b2 c5xa1" | morris annotate $rules - --format json)sh");
  EXPECT_EQ(json::parse(result.out)["games"][0]["exact"], true);
  EXPECT_EQ(json::parse(result.out)["games"][1]["exact"], false);
  EXPECT_THAT(result.err, HasSubstr("`morris solve five --set move_limit=2` builds them"));
}

TEST(Record, AnOverlongLineSpoilsOnlyItsGameOrRow) {
  const std::string endless(1'100'000, 'z');
  const Result games =
      runMorris({"annotate", "three", "-"}, "1. a1 *\n\n1. a1 {" + endless + "}\n\n1. c3 *\n");
  EXPECT_THAT(games.out, AllOf(HasSubstr("Game 1"), Not(HasSubstr("Game 2")), HasSubstr("Game 3")));
  EXPECT_THAT(games.err, HasSubstr("game 2, standard input:3"));
  const Result rows = inFolder("morris best three --batch rows.csv",
                               {{"rows.csv", "white,black\n" + endless + "\n\"z1\nz2\",\nb1,\n"}});
  EXPECT_EQ(rows.status, 2);
  EXPECT_THAT(rows.out, EndsWith("best\n,,,,,,,\n\"z1\nz2\",,,,,,,\nb1,,2,3,black,win,7,b2\n"));
}

TEST(Record, OlderSanmillNamesPointsByRingAndPlace) {
  const Rules rules = loadRules("nine", {"men=4"});
  EXPECT_EQ(moveNames(rules.board, gameAfter(rules,
                                             "(1,1) (2,3) (1,2) (3,8) (1,8) -(2,3) (3,7) (2,5) "
                                             "(3,4) (2,5)->(2,6)")
                                       .moves()),
            "d5 f4 e5 a7 c5xf4 a4 d2 g1 d2-b2");
}

TEST(Record, AFinishedFenMayNameTheWinnerAsTheSideToMove) {
  for (const std::string side : {"b", "w"}) {
    const json answer = best("nine --set men=3 --fen '@@*****@/O*O*****/******** " + side +
                             " o r 2 0 3 0 0 0 -1 -1 -1 -1 0 0 9'");
    EXPECT_THAT(answer["ending"].get<std::string>(), StartsWith("Black wins"));
  }
}

TEST(Record, APositionOutsideTheSectorsIsAnsweredBySearch) {
  // Counting allows a capture only with a third man, so no sector has Black a man short here.
  const json answer = best("five --white a1,c1 --black e5 --white-in-hand 3 --black-in-hand 3");
  EXPECT_EQ(answer["value"], "win");
  EXPECT_EQ(answer["plies"], answer["moves"][0]["plies"]);
}

TEST(Record, MayBeBegunByBlack) {
  const std::string games = "1. b1 a1 2. b2\n1... b1 2. a1 b2";
  const Result pgn = runMorris({"annotate", "three-no-ban", "-", "--format", "pgn"}, games);
  for (const std::string& text : {games, pgn.out}) {
    const json both = json::parse(
        runMorris({"annotate", "three-no-ban", "-", "--format", "json"}, text).out)["games"];
    EXPECT_NE(both[0]["white"], both[0]["black"]);
    EXPECT_EQ(both[1]["black"], both[0]["white"]);
    EXPECT_EQ(both[1]["white"], both[0]["black"]);
  }
  const Result rows =
      runMorris({"best", "three", "--batch", "-"}, "white,black,to_move\n,b1,white");
  EXPECT_THAT(rows.out, EndsWith("\n,b1,3,2,white,win,7,b2\n"));
}

TEST(Record, MayLeaveOutAPass) {
  const std::string heading =
      "# morris play achi --set blocked=passes --white b1,b3,c1,c3 --black a1,a3,b2,c2 --placed "
      "--to-move white\n";
  EXPECT_EQ(annotated(heading + "b2-a2", "achi --set blocked=passes"),
            annotated(heading + "pass b2-a2", "achi --set blocked=passes"));
}

TEST(Record, SanmillsSettingsAreCheckedAndKept) {
  const Files files = {{"report.txt", "MoveTime = 1\nPiecesCount = 4\n 1.  a1  c4\n"}};
  const Result other = inFolder("morris annotate five report.txt", files);
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, AllOf(HasSubstr("report.txt:2: its settings have PiecesCount = 4"),
                               HasSubstr("morris annotate nine --set men=4 report.txt")));
  EXPECT_THAT(inFolder("morris annotate five --set men=4 report.txt --format pgn", files).out,
              HasSubstr("\n{MoveTime = 1}\n{PiecesCount = 4}\n1. a1 "));
}

TEST(Record, NumbersGetARemarkUnlessTheyArePlayOks) {
  EXPECT_THAT(annotated("1. 1 5", "three")["remarks"].dump(), HasSubstr("as PlayOK counts"));
  EXPECT_THAT(annotated("[Site \"PlayOK\"]\n1. 1 5", "three")["remarks"], IsEmpty());
}

TEST(Record, AListOfFensIsNotReplacedByItsAnswers) {
  const Result result = inFolder("morris best three --batch list -o list; cat list",
                                 {{"list", "startpos moves b1\n# mine\n"}});
  EXPECT_EQ(result.out, "startpos moves b1\n# mine\n");
  EXPECT_THAT(result.err, HasSubstr("would be lost"));
}

TEST(Record, TheCommentsOfAListOfFensAreNoTitle) {
  const Result result = runMorris({"best", "three", "--batch", "-"}, "# mine\nstartpos moves b1\n");
  EXPECT_THAT(result.out, HasSubstr("win,7,b2"));
  EXPECT_EQ(result.err, "");
}

TEST(Pgn, HasNoCommentAfterASemicolon) {
  const Result result = runMorris({"annotate", "three", "-", "--format", "pgn"},
                                  "1. a1 # the set {a1}\nb2 (1... b1 # odd }\n) 2. c3");
  EXPECT_THAT(result.out, AllOf(HasSubstr("\n{the set (a1)}\n1... b2"), HasSubstr("{odd )}"),
                                Not(HasSubstr("\n;"))));
}

TEST(Pgn, SuitsOtherReaders) {
  const Result result = runMorris(
      {"annotate", "nine", "--set", "men=3", "-", "--format", "pgn"},
      "[Site \"PlayOK\"]\n[FEN \"OO******/@*@*****/O*@***** b m s 3 0 3 0 0 0 0 0 0 0 0 0 17\"]\n\n"
      "17... g4-g1 {" +
          fmt::format("{}", fmt::join(std::vector<std::string>(40, "and so on"), " ")) + "} ½-½");
  EXPECT_THAT(
      result.out,
      ContainsRegex("^\\[Event \"\\?\"\\]\n\\[Site \"\\?\"\\]\n\\[Date .*\\[Round .*\\[White "
                    ".*\\[Black .*\\[Result \"1/2-1/2\"\\].*\\[SiteAsGiven \"PlayOK\"\\].*"
                    "\n17\\.\\.\\. g4-g1.*\n1/2-1/2\n$"));
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) EXPECT_LT(line.size(), 80) << line;
}

TEST(Redotate, EndsWithTheTotalsOfEachPlayer) {
  const std::string games = R"([White "Red"]
[Black "Sky"]
1. b1 a1 *
[White "sky "]
[Black "Red"]
1. a1 b2 *
1. b1 b2 *
1. z9 *)";
  EXPECT_THAT(runMorris({"annotate", "three", "-"}, games).out,
              testing::EndsWith(R"(Totals of 3 games

player  games  moves  wins thrown away  draws thrown away
Red         2      2                 0                  1
Sky         2      2                 1                  0
White       1      1                 0                  1
Black       1      1                 0                  0
)"));
  EXPECT_THAT(
      runMorris({"annotate", "three", "-", "--format", "json"}, games).out,
      HasSubstr(
          R"({"name":"Sky","games":2,"moves":2,"wins_thrown_away":1,"draws_thrown_away":0})"));
}

}  // namespace
}  // namespace morris::test
