// Whatever a command reads or writes over, nothing of the user's is lost.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::Not;

TEST(Keeping, AnAnnotatedGameKeepsItsNotesAndOursAreNotDoubled) {
  const Result result = inFolder(R"(
    morris annotate three club.pgn -o club.pgn; cp club.pgn once.pgn
    morris annotate three club.pgn -o club.pgn; cmp once.pgn club.pgn && cat club.pgn)",
                                 {{"club.pgn", R"(Autumn cup
[Event "Cup"]
[Table "4"]

{before it all} 1. b1!? {a bold
start} a1 $2 (1... b2 {wins} 2. a1 (2. c1)) ; to the line's end
2. b2 $18 b3 * {afterwards}
)"}});
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out,
              ContainsRegex("\\[Table \"4\"\\].*Autumn cup.*\\{before it all\\}\n"
                            "1\\. b1!\\? \\{before: draw.*\\{a bold\nstart\\}\n"
                            "1\\.\\.\\. a1\\? \\$2 \\{before.*"
                            "\\(1\\.\\.\\. b2 \\{wins\\} 2\\. a1 \\(2\\. c1\\)\\)\n"
                            "\\{to the line's end\\}\n2\\. b2 \\$18 .*\\{afterwards\\}"));
}

TEST(Keeping, ANoteAddedToOurCommentSurvives) {
  const Result result = runShell(R"(echo b1 a1 | morris annotate three - --format pgn |
    sed 's/{before: draw/{I was tired. before: draw/' | morris annotate three - --format pgn)");
  EXPECT_THAT(result.out, HasSubstr("\n{I was tired.}\n"));
}

TEST(Keeping, AFormThatLeavesNotesOutSaysSo) {
  EXPECT_THAT(runMorris({"annotate", "three", "-"}, "1. a1 {why?} b2").err,
              HasSubstr("--format pgn keeps them"));
  EXPECT_EQ(runMorris({"annotate", "three", "-"}, "1. a1 b2").err, "");
}

TEST(Keeping, ABatchCarriesOtherColumnsThrough) {
  const std::string rows = "Pupil;white;Value;black;hint\nAda;b1;?;;\"side; bad\"\nBo;q7;;;typo\n";
  const Result result = inFolder(R"(
    morris best three --batch rows.csv --format json >rows.json
    morris best three --batch rows.csv -o rows.csv; echo "status $?"; cp rows.csv once.csv
    morris best three --batch rows.csv -o rows.csv; cmp once.csv rows.csv && cat rows.csv)",
                                 {{"rows.csv", rows}});
  EXPECT_EQ(result.out,
            "status 2\n"
            "white,black,white_in_hand,black_in_hand,to_move,value,plies,best,Pupil,hint\n"
            "b1,,2,3,black,win,7,b2,Ada,\"side; bad\"\n"
            "q7,,,,,,,,Bo,typo\n");
  EXPECT_THAT(result.err, HasSubstr("the column 'Value' is replaced by ours"));

  std::istringstream lines(
      runMorris({"best", "three", "--batch", "-", "--format", "json"}, rows).out);
  json good;
  json bad;
  lines >> good >> bad;
  EXPECT_EQ(good["hint"], "side; bad");
  EXPECT_EQ(good["value"], "win");
  EXPECT_EQ(bad["Pupil"], "Bo");
}

TEST(Keeping, AnInputIsReplacedOnlyByWhatHoldsAllOfIt) {
  const std::map<std::string, std::string> files = {
      {"good.pgn", "1. a1 b2 {mine} *\n"},
      {"bad.pgn", "1. a1 b2 *\n\n1. a1 a1 *\n"},
      {"rows.csv", "white,black\nb1,\n"},
      {"ragged.csv", "white,black\nb1,,a note under no name\n"},
      {"rules.txt", "based_on = 'three'\n"},
      {"claims.txt",
       "[[claim]]\nid='x'\ntext='x'\nkind='value'\nvalue='draw'\nrules='./rules.txt'\n"}};
  for (const auto& [command, file] :
       std::map<std::string, std::string>{{"annotate three good.pgn --format text", "good.pgn"},
                                          {"annotate three - --format json <good.pgn", "good.pgn"},
                                          {"annotate three bad.pgn", "bad.pgn"},
                                          {"best three --batch rows.csv --format json", "rows.csv"},
                                          {"best three --batch ragged.csv", "ragged.csv"},
                                          {"rules ./rules.txt", "rules.txt"},
                                          {"export table ./rules.txt", "rules.txt"},
                                          {"verify claims.txt", "claims.txt"},
                                          {"verify claims.txt -q", "rules.txt"}}) {
    const Result result =
        inFolder(fmt::format("morris {0} -o {1}; echo $?; cat {1}", command, file), files);
    EXPECT_EQ(result.out, "2\n" + files.at(file)) << command;
    EXPECT_THAT(result.err, HasSubstr("would be lost")) << command;
  }
}

TEST(Keeping, AnOpenFileIsAddedToAndALinkIsWrittenThrough) {
  const Result result = inFolder(R"(
    echo first >log
    for name in /dev/stdout /dev/fd/1; do morris best three --format csv -o $name >>log; done
    cut -c 1-5 log
    ln -s later.csv link.csv; morris best three -o link.csv; readlink link.csv; wc -l <later.csv)");
  EXPECT_EQ(result.out, "first\nwhite\n,,3,3\nwhite\n,,3,3\nlater.csv\n2\n");
}

TEST(Keeping, ADatabaseWithAJournalIsNotReplaced) {
  for (const std::string journal : {"wal", "journal"}) {
    const Result result =
        inFolder("morris export table three -o t.sqlite; echo $?; cat t.sqlite; ls | wc -l",
                 {{"t.sqlite", "old\n"}, {"t.sqlite-" + journal, "unsaved"}});
    EXPECT_THAT(result.out, AllOf(Not(testing::StartsWith("0")), EndsWith("\nold\n2\n")));
    EXPECT_THAT(result.err, HasSubstr("t.sqlite-" + journal));
  }
}

TEST(Keeping, AnExportClearsAwayOnlyWhatAKilledOneLeft) {
  // A batch cannot end while its pipe is open.
  const Result result = inFolder(R"(
    mkfifo rows; morris best three --batch rows -o big.csv &
    exec 3>rows; printf 'moves\nb1\n' >&3
    until [ -s big.csv.[0-9]*.partial ] || ! kill -0 $!; do :; done
    morris export table three -o big.csv; ls big.csv.[0-9]*.partial | wc -l
    kill -KILL $!; wait
    morris export table three -o big.csv; rm rows; ls)",
                                 {{"big.csv.mine.partial", "the user's"}});
  EXPECT_EQ(result.out, "1\nbig.csv\nbig.csv.mine.partial\n");
}

TEST(Keeping, ANewerDatabaseIsLeftAloneByEveryCommand) {
  const Result result = inFolder(R"(
    morris solve three --db db >/dev/null; sed -i '1s/2/4/' db/*/manifest.txt; cp -r db before
    for command in "solve three" "solve three --force" "best three" "check three"; do
      morris $command --db db; echo $?
    done
    diff -r db before && morris db --db db)");
  EXPECT_THAT(result.out, ContainsRegex("^3\n3\n3\n3\n.*unreadable"));
  EXPECT_THAT(result.err, AllOf(HasSubstr("newer"), Not(HasSubstr("rebuilds"))));
}

TEST(Keeping, AResumedGameKeepsItsOwnersNotes) {
  const std::string heading = "# morris play three --level hard --as white --seed 1\n";
  const std::string body = "# for the lesson\n1. b1 b2 # the only win\n";
  const Result result =
      inFolder("echo a1 | morris play three --resume g.txt --save g.txt >/dev/null; cat g.txt",
               {{"g.txt", heading + body}});
  EXPECT_EQ(result.out, heading + body + "a1 c1\n");
}

}  // namespace
}  // namespace morris::test
