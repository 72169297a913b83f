#include <fmt/format.h>

#include <regex>

#include "support/support.h"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::MatchesRegex;
using testing::StartsWith;

std::string output(const std::string& arguments, const std::string& input) {
  const Result result = runShell("morris engine " + arguments, input);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.out;
}

/// The same without the scores.
std::string answers(const std::string& arguments, const std::string& input) {
  return std::regex_replace(output(arguments, input), std::regex("info (depth 1 )?score .*\n"), "");
}

std::string option(const std::string& name, const std::string& value) {
  return "setoption name " + name + " value " + value + "\n";
}

TEST(Engine, GreetsAndPassesOverTheOptionsOfASearch) {
  EXPECT_THAT(
      answers("three", "isready\r\n\nsetoption name Hash value 16\nuci\nstop\nquit\nisready\n"),
      MatchesRegex("readyok\nid name morris [0-9.]+\n(option name [^\n]+\n)+uciok\n"));
  EXPECT_THAT(answers("three", option("NMoveRul", "10")), HasSubstr("no option 'NMoveRul'"));
}

TEST(Engine, TakesBackEveryDefaultThatItLists) {
  for (const char* game : {"three", "five --set men=4 --set mills_protect=always"}) {
    const std::string listed = output(game, "uci\n");
    EXPECT_THAT(listed, AllOf(HasSubstr("name NMoveRule type spin"), HasSubstr("name SkillLevel")));
    const std::string sent =
        std::regex_replace(listed, std::regex(R"(option (name \w+) type \w+ default (\w+).*)"),
                           "setoption $1 value $2");
    const std::size_t first = sent.find("setoption");
    EXPECT_THAT(answers(game, sent.substr(first, sent.find("uciok") - first) + "go\n"),
                MatchesRegex("bestmove [a-e][1-5]\n"));
  }
}

TEST(Engine, AppliesTheDrawRulesThatItIsSent) {
  const std::string round = " c3-c2 a3-a2 c2-c3 a2-a3";
  const std::string once = "position startpos moves a1 b2 c3 a3 c1 b1" + round;
  const std::string twice = once + round + "\n";
  EXPECT_THAT(answers("three", twice + "go\n"), EndsWith("bestmove draw\n"));
  // The option may come after the position.
  EXPECT_THAT(answers("three", twice + option("ThreefoldRepetitionRule", "false") + "go\n"),
              MatchesRegex("bestmove [a-c][1-3]-[a-c][1-3]\n"));
  EXPECT_THAT(answers("three", option("N Move Rule", "4") + once + "\ngo\n"),
              EndsWith("bestmove draw\n"));
  // Black's win takes two slides of his own.
  const std::string win = "position startpos moves b1\ngo\n";
  EXPECT_THAT(output("three", option("NMoveRule", "2") + win), HasSubstr("score mate 4"));
  EXPECT_THAT(output("three", option("NMoveRule", "1") + win), HasSubstr("score cp 0"));
  EXPECT_THAT(output("three", option("NMoveRule", "50") + option("EndgameNMoveRule", "1") + win),
              HasSubstr("score cp 0"));
}

TEST(Engine, GivesNoMoveWhileARuleContradictsItsGame) {
  for (const auto& [name, wrong, right] :
       std::vector<std::array<std::string, 3>>{{"PiecesCount", "9", "3"},
                                               {"MayFly", "true", "false"},
                                               {"StalemateAction", "2", "0"},
                                               {"OneTimeUseMill", "true", "false"},
                                               {"NMoveRule", "many", "50"},
                                               {"EndgameNMoveRule", "few", "50"}}) {
    EXPECT_THAT(answers("three-no-ban --set move_limit=50",
                        option(name, wrong) + "ucinewgame\ngo\n" + option(name, right) + "go\n"),
                MatchesRegex("(info string error: " + name +
                             " = [^\n]+\n){2}bestmove none\nbestmove b2\n"));
  }
  // Six men cannot fill the board.
  EXPECT_EQ(answers("three-no-ban", option("BoardFullAction", "4") + "go\n"), "bestmove b2\n");
}

TEST(Engine, TakesItsLevelFromSkillLevelUnlessItWasGivenOne) {
  std::string questions;
  for (const char* first : {"a2", "b1", "b3", "c2"})
    questions += "position startpos moves " + std::string(first) + "\ngo\n";
  const std::string easy = answers("three --seed 2 --level easy", questions);
  const std::string hard = answers("three --seed 2", questions);
  ASSERT_NE(easy, hard);
  EXPECT_EQ(answers("three --seed 2", option("SkillLevel", "1") + questions), easy);
  EXPECT_EQ(answers("three --seed 2", option("SkillLevel", "30") + questions), hard);
  EXPECT_EQ(answers("three --seed 2 --level hard", option("SkillLevel", "1") + questions),
            "info string --level overrides SkillLevel = 1\n" + hard);
}

TEST(Engine, HoldsItsAnswerUntilItIsAskedFor) {
  EXPECT_EQ(answers("three-no-ban", "go infinite\nponderhit\nisready\nstop\nstop\n"),
            "readyok\nbestmove b2\n");
  for (const std::string end : {"ponderhit", "stop"}) {
    EXPECT_EQ(answers("three-no-ban", "go ponder\nisready\n" + end + "\nisready\n"),
              "readyok\nbestmove b2\nreadyok\n");
  }
}

TEST(Engine, PlaysTheBestOfTheSearchMoves) {
  const std::string position = "position startpos moves b1\n";
  EXPECT_EQ(output("three", position + "go searchmoves a2 a1 c2 depth 3\n"),
            "info depth 1 score cp 0 pv a1\nbestmove a1\n");
  EXPECT_THAT(answers("three", position + "go searchmoves b1\n"),
              AllOf(StartsWith("info string error: 'b1'"), EndsWith("bestmove none\n")));
  EXPECT_EQ(answers("five --set men=4",
                    "position startpos moves a1 d4 a3 b2 e1 c1\n"
                    "go searchmoves a5\ngo searchmoves xb2\n"),
            "bestmove a5\nbestmove xb2\n");
}

TEST(Engine, ScoresForTheSideToMove) {
  EXPECT_EQ(output("three", "position startpos moves b1\ngo\n"),
            "info depth 1 score mate 4 pv b2\nbestmove b2\n");
  EXPECT_THAT(output("three", "position startpos moves b1 b2\ngo\n"), HasSubstr("score mate -3 "));
}

TEST(Engine, PlaysHardFromTheStartOrAfterMoves) {
  EXPECT_EQ(answers("three-no-ban", "go\nposition startpos moves b1 a1 a3\nucinewgame\ngo depth 3"),
            "bestmove b2\nbestmove b2\n");
  EXPECT_EQ(answers("three", "position startpos moves b1\ngo movetime 100\n"), "bestmove b2\n");
}

TEST(Engine, GivesEachCaptureAsAMoveOfItsOwn) {
  const std::string position = "position startpos moves a1 d4 a3 b2 e1 c1";
  const std::string both = answers("five --set men=4 --seed 1", position + "\ngo\ngo\n");
  EXPECT_THAT(both, MatchesRegex("bestmove a5\nbestmove x(d4|b2|c1)\n"));
  EXPECT_EQ(answers("five --set men=4 --seed 1", position + "\ngo\n" + position + " a5\ngo\n"),
            both);
  EXPECT_THAT(answers("five", position + " a5 xd4\ngo\n"), MatchesRegex("bestmove [a-e][1-5]\n"));
  EXPECT_THAT(answers("achi --set line=captures --set men=6 --set double_mill=takes_two",
                      "position startpos moves a2 b2 a3 c2 b1 b3 c1 c3 a1\ngo\ngo\n"),
              MatchesRegex("(bestmove x[bc][23]\n){2}"));
}

TEST(Engine, ReadsAFen) {
  EXPECT_THAT(
      answers("nine --set men=3",
              "position fen ********/****@*@*/OO*****O w p r 3 0 2 1 1 0 0 0 0 0 0 0 3\ngo\n"),
      MatchesRegex("bestmove x(d2|b4)\n"));
}

TEST(Engine, HasNoMoveAfterABadPositionUntilAGoodOneComes) {
  const std::string good = "position startpos moves b1\n";
  EXPECT_THAT(answers("three", good + "fly \x1b[2J\ngo\n"),
              MatchesRegex("info string error: [^\n\x1b]+\nbestmove b2\n"));
  for (const std::string& bad : {std::string("position startpos moves b2"), std::string("position"),
                                 "position " + std::string(1'100'000, 'z')}) {
    EXPECT_THAT(answers("three", fmt::format("{0}{1}\ngo\n{0}go\n", good, bad)),
                MatchesRegex("info string error: [^\n]+\n[^\n]+\nbestmove none\nbestmove b2\n"));
  }
}

TEST(Engine, HasNoMoveInAFinishedGame) {
  EXPECT_THAT(answers("three", "position startpos moves a1 b1 a2 b2 a3\ngo\n"),
              EndsWith("a1 a2 a3\nbestmove none\n"));
}

}  // namespace
}  // namespace morris::test
