#include "support/support.h"

namespace morris::test {
namespace {

using testing::EndsWith;
using testing::MatchesRegex;

std::string answers(const std::string& arguments, const std::string& input) {
  const Result result = runShell("morris engine " + arguments, input);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.out;
}

TEST(Engine, GreetsAndIgnoresWhatItCannotSet) {
  EXPECT_THAT(
      answers("three", "isready\r\n\nsetoption name Hash value 16\nuci\nstop\nquit\nisready\n"),
      MatchesRegex("readyok\nid name morris [0-9.]+\nuciok\n"));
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

TEST(Engine, AnswersABadLineWithAnErrorAndKeepsItsPosition) {
  EXPECT_THAT(
      answers(
          "three",
          "position startpos moves b1\nposition startpos moves b2\nposition\nfly \x1b[2J\ngo\n"),
      MatchesRegex("(info string error: [^\n\x1b]+\n){3}bestmove b2\n"));
}

TEST(Engine, HasNoMoveInAFinishedGame) {
  EXPECT_THAT(answers("three", "position startpos moves a1 b1 a2 b2 a3\ngo\n"),
              EndsWith("a1 a2 a3\nbestmove none\n"));
}

}  // namespace
}  // namespace morris::test
