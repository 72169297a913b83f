#include "support/support.h"

namespace morris::test {
namespace {

using testing::EndsWith;
using testing::Not;

Result playWith(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), "play");
  return runMorris(arguments, input);
}

/// The moves in the command that a game left unfinished ends with.
std::string movesLeft(const Result& result) {
  const std::string before = " --moves \"";
  const std::size_t start = result.out.rfind(before) + before.size();
  return result.out.substr(start, result.out.rfind('"') - start);
}

TEST(Play, HardPunishesASideOpeningAndSaysWhy) {
  const Result result = playWith({"three", "--level", "hard"}, "b1\na2\nc3\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("Black plays b2."));
  const Result ended = playWith({"three", "--as", "white", "--moves", "a1 b2 a2 a3 c3"}, "b1\n");
  EXPECT_THAT(ended.out, HasSubstr("Black wins with the line a3 b2 c1."));
  EXPECT_THAT(ended.out, HasSubstr("The game is over."));
  EXPECT_THAT(ended.out, EndsWith("The game: a1 b2 a2 a3 c3 c1\n"));
}

TEST(Play, TheComputerOpensWhenThePlayerIsBlack) {
  const Result result = playWith({"three-no-ban", "--level", "HARD", "--as", "black"}, "undo\n");
  EXPECT_THAT(result.out, HasSubstr("you have no move to take back"));
  EXPECT_EQ(movesLeft(result), "b2");
}

TEST(Play, TheSeedDecidesTheReplies) {
  const auto opening = [](int seed, const std::string& input = "") {
    return movesLeft(
        playWith({"five", "--level", "easy", "--seed", std::to_string(seed)}, "a1\n" + input));
  };
  EXPECT_EQ(opening(1), opening(1, "undo\na1\n"));
  EXPECT_THAT((std::vector{opening(2), opening(3)}), testing::Contains(Not(opening(1))));
}

TEST(Play, BadInputIsExplainedAndChangesNothing) {
  const Result result =
      playWith({"three", "--level", "hard"}, "b2\nz9\nhnit\n\na1 c3\n\x1b[2J\n  B1 \r\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("'b2'"));
  EXPECT_THAT(result.out, HasSubstr("'z9'"));
  EXPECT_THAT(result.out, HasSubstr("'hnit' is no move and no command"));
  EXPECT_THAT(result.out, HasSubstr("one move at a time"));
  EXPECT_THAT(result.out, Not(HasSubstr("\x1b")));
  EXPECT_EQ(movesLeft(result), "b1 b2");
}

TEST(Play, HintsRankTheMoves) {
  const Result result = playWith({"three", "--moves", "b1"}, "hint\nmoves\n");
  EXPECT_THAT(result.out, HasSubstr("hint\n*  b2     wins in 7 plies\n   a1 c1  draws"));
  EXPECT_THAT(result.out, HasSubstr("moves\na1 a2 a3 b2 b3 c1 c2 c3\n"));
}

TEST(Play, AppliesBothDrawsAndTakesBackTheLastMove) {
  const std::string placed = "a1 b2 c3 a3 c1 b1 ";
  const std::string round = "c3-c2 a3-a2 c2-c3 a2-a3 ";
  const Result repeated =
      playWith({"three", "--moves", placed + round + "c3-c2 a3-a2 c2-c3"}, "a2-a3\nundo\n");
  EXPECT_THAT(repeated.out, HasSubstr("Draw by repetition"));
  EXPECT_THAT(repeated.out, HasSubstr("Took back a2-a3."));
  EXPECT_THAT(movesLeft(repeated), EndsWith("c2-c3"));
  const Result limited = playWith({"three", "--set", "move_limit=1", "--moves", placed}, "a1-a2\n");
  EXPECT_THAT(limited.out, HasSubstr("Draw by the move limit"));
}

TEST(Play, NamesTheMoveLimitOfACapturingGame) {
  EXPECT_THAT(playWith({"five"}, "").out, HasSubstr("100 plies with no placement or capture.\n"));
  EXPECT_THAT(playWith({"three"}, "").out, Not(HasSubstr("capture")));
}

TEST(Play, SavesAndResumesAGameFromASetUp) {
  const Result result = inFolder(R"sh(set -e
    setup="--white a1,c2,e5 --black a5,b3,d3 --placed --to-move white --clock 60"
    echo a1-c1 | morris play five $setup --level hard --seed 1 --save game.txt | tail -1
    morris play five --resume game.txt --save again.txt </dev/null >/dev/null; cmp game.txt again.txt
    morris best five --moves "$(cat game.txt)" --format json | grep '"clock"'
    morris annotate five game.txt --format pgn | morris annotate five - | grep '^1\. ')sh");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("--to-move white --clock 60 --moves \"a1-c1 "),
                                         HasSubstr("\"clock\": 62"), HasSubstr("1.    a1-c1")));
}

TEST(Play, StartsWithACaptureOwed) {
  const Result result = inFolder(R"sh(set -e
    game="nine --set men=4"; fen="********/****@*@*/OO*****O w p r 3 1 2 2 1 0 0 0 0 0 0 0 3"
    printf 'moves\nxd2\nundo\nundo\nxb4\n' | morris play $game --fen "$fen" --save game.txt
    morris play $game --resume game.txt --save again.txt </dev/null; cmp game.txt again.txt
    morris annotate $game game.txt --format pgn
    morris play $game --moves "a1 d2 a4 d6 a7" --as black </dev/null)sh");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out,
              testing::AllOf(HasSubstr("White has a man to take.\n"), HasSubstr("moves\nxb4 xd2\n"),
                             HasSubstr("Took back xd2 "), HasSubstr("no move to take back"),
                             HasSubstr("--moves \"xb4 "), HasSubstr("[FEN \"********/"),
                             HasSubstr("White plays xd")));
}

TEST(Play, ASavedGameIsReadByBestAndCanBeResumed) {
  const TempFolder folder;
  const std::string file = folder / "my game.txt";
  playWith({"three", "--level", "hard", "--seed", "5"}, "save " + file + "\nb1\n");
  EXPECT_EQ(readFile(file), "# morris play three --level hard --as white --seed 5\nb1 b2\n");
  const Result best = runShell("morris best three --moves \"$(cat '" + file + "')\" --format json");
  EXPECT_THAT(best.out, HasSubstr("\"plies\": 6")) << best.err;

  const Result resumed = playWith({"three", "--resume", file, "--save", file}, "a1\n");
  EXPECT_THAT(resumed.out, HasSubstr("level hard, with seed 5."));
  EXPECT_THAT(movesLeft(resumed), testing::StartsWith("b1 b2 a1 "));
  EXPECT_THAT(readFile(file), EndsWith(movesLeft(resumed) + "\n"));
}

TEST(Play, NeverSavesOverAnotherFile) {
  const TempFolder folder;
  const std::string file = folder.write("old.txt", "a1 b2\n");
  EXPECT_EQ(playWith({"three", "--save", file}, "").status, 2);
  const Result result = playWith({"three", "--level", "hard"},
                                 "save " + file + "\nsave " + folder / "no/such" + "\nb1\n");
  EXPECT_THAT(result.out, HasSubstr("exists already"));
  EXPECT_THAT(result.out, HasSubstr("No such file or directory"));
  EXPECT_EQ(movesLeft(result), "b1 b2");
  EXPECT_EQ(readFile(file), "a1 b2\n");
}

TEST(Play, TheOddsInTheManualAreFresh) {
  const std::string manual = readFile(sourcePath("docs/play.md"));
  for (const std::string game : {"three", "three-no-ban", "alquerque"}) {
    const Result result = playWith({game, "--odds"}, "");
    EXPECT_THAT(result.out, HasSubstr("hard"));
    EXPECT_THAT(manual, HasSubstr(result.out));
  }
}

TEST(PlayAndPage, RefuseWhatTheyCannotDo) {
  const TempFolder folder;
  const std::string bad = folder.write("bad.txt", "a1 a1");
  const std::vector<std::pair<std::vector<std::string>, std::string>> requests = {
      {{"play", "three", "--resume", bad}, "bad.txt: move 2"},
      {{"play", "three", "-o", folder / "out.txt"}, "--save"},
      {{"play", "three", "--odds", "--seed", "1"}, "plays no game"},
      {{"play", "nine", "--odds"}, "a line wins"},
      {{"play", "three", "--odds", "--set", "move_limit="}, "need a move limit"},
      {{"export", "page", "three", "nine"}, "a line captures"},
      {{"export", "page", "nine", "--set", "line=wins", "--set", "flying="}, "too large"},
      {{"export", "page", "three", "three"}, "named twice"}};
  for (const auto& [arguments, cause] : requests) {
    const Result result = runMorris(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace morris::test
