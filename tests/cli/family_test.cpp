// The commands under the rules of the wider family, and --vary.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "notation/stated_rules.h"
#include "support/json_output.h"

namespace morris::test {
namespace {

using testing::ContainsRegex;

TEST(FamilyCommands, AllRunUnderEachKindOfRule) {
  for (const std::string game :
       {"tant-fant", "tsoro-yematatu", "achi --set blocked=passes",
        "three --set place_or_move=true --set black_men=2 --set no_placing_on=a1",
        "three --set endgame_limit=4"}) {
    const Result result = inFolder(fmt::format(R"(set -e
morris rules {0}; morris solve {0}; morris stats {0}; morris check {0}; morris perft {0} 3
morris best {0} -o best.svg; morris export graph {0} --depth 2 -o graph.svg
morris export table {0} -o table.csv; morris best {0} --batch table.csv | cmp - table.csv
morris export table {0} -o table.sqlite; morris export page {0} -o page.html
echo hint | morris play {0} --as black
morris best {0} | sed -n 's/^Best line[^:]*: //p' >game.txt; morris annotate {0} game.txt)",
                                               game));
    EXPECT_EQ(result.status, 0) << game << "\n" << result.err;
  }
}

TEST(FamilyCommands, APassIsPlayedAnnotatedAndDrawn) {
  const std::string game = "achi --set blocked=passes";
  const std::string moves = "a1 b1 c1 b2 a2 a3 c2 c3";
  EXPECT_EQ(jsonOf(fmt::format("best {} --moves '{}'", game, moves))["best"][0], "pass");
  const Result result = inFolder(fmt::format(R"(set -e
echo pass | morris play {0} --moves '{1}' --level hard
morris best {0} --moves '{1} pass' --format svg
morris export graph {0} --moves '{1}' --depth 2 --format svg
echo '{1} pass' >game.pgn; morris annotate {0} game.pgn -o game.pgn; cp game.pgn once.pgn
morris annotate {0} game.pgn -o game.pgn; cmp game.pgn once.pgn; cat game.pgn)",
                                             game, moves));
  EXPECT_EQ(result.status, 0) << result.err;
  for (const char* text : {"You have no move, so type pass.", "Black wins with the line",
                           "The last move was a pass.", ">pass<", "5. pass {before: Black wins"}) {
    EXPECT_THAT(result.out, HasSubstr(text));
  }
}

TEST(FamilyCommands, ProofsHoldWhereColoursMatterAndSidesPass) {
  const Result result = inFolder(R"(set -e
morris verify claims.toml --proof proofs
morris check tant-fant --proof proofs/a.*
morris check achi --set blocked=passes --proof proofs/b.*
morris check three --set place_or_move=true --set black_men=2 --proof proofs/c.*)",
                                 {{"claims.toml", R"(claim = [
{ id = "a", text = "A.", kind = "value", value = "draw", rules = "tant-fant", expect = "holds" },
{ id = "b", text = "B.", kind = "value", value = "white wins", plies = 11, rules = "achi", set = { blocked = "passes" }, expect = "holds" },
{ id = "c", text = "C.", kind = "value", value = "draw", rules = "three", set = { place_or_move = true, black_men = 2 }, draw_rules = true },
{ id = "d", text = "D.", kind = "exists", move = "pass", rules = "achi", set = { blocked = "passes" }, expect = "holds" },
])"}});
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST(FamilyCommands, AVariantTagNamesItsShippedGame) {
  for (const auto& [tag, game] : std::map<std::string, std::string>{
           {"Lasker Morris", "lasker"},
           {"Morabaraba", "morabaraba-tournament --set endgame_limit=10"},
           {"Twelve Men's Morris", "twelve"}}) {
    const Result result = inFolder("morris annotate three game.pgn",
                                   {{"game.pgn", "[Variant \"" + tag + "\"]\n\n1. a1 *\n"}});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("use `morris annotate " + game + " game.pgn`"));
  }
}

TEST(FamilyCommands, SanmillsMorabarabaHasTheBanUnlessWeSavedItWithout) {
  const Rules plain = loadRules("morabaraba");
  const Tag variant = {.name = "Variant", .value = "Morabaraba"};
  const auto other = RulesCheck(plain).otherRulesIn({.tags = {variant}});
  EXPECT_TRUE(other->isCertain);
  EXPECT_EQ(other->rules->label(), "morabaraba-tournament endgame_limit=10");
  EXPECT_FALSE(RulesCheck(plain).otherRulesIn(
      {.tags = {variant, {.name = "Rules", .value = "morabaraba"}}}));
  EXPECT_FALSE(RulesCheck(loadRules("morabaraba-tournament")).otherRulesIn({.tags = {variant}}));
}

TEST(FamilyCommands, AnnotateReadsTheDoubleCapturesOfPlayOk) {
  const Result result = inFolder(
      "morris annotate achi --set line=captures --set men=5 --set double_mill=takes_two game.pgn",
      {{"game.pgn", "[Site \"PlayOK\"]\n\n1. 1 4 2. 2 5 3. 6 7 4. 9 8 5. 3x4x5 *\n"}});
  EXPECT_THAT(result.out, HasSubstr("c3xa2xb2")) << result.err;
}

TEST(Vary, GivesTheStartUnderEachCombination) {
  const std::string command =
      "compare three --vary moving=none,slide,hop,jump --vary first_man_not_on=,b2";
  const auto rows = jsonOf(command)["rows"];
  ASSERT_EQ(rows.size(), 8);
  for (const auto& row : rows) {
    const auto alone =
        jsonOf(fmt::format("best three --set moving={} --set first_man_not_on={}",
                           row["vary"]["moving"].get<std::string>(),
                           row["vary"]["first_man_not_on"].get<std::string>()))["without_history"];
    EXPECT_EQ(row["value"], alone["value"]);
    EXPECT_EQ(row["plies"], alone["plies"]);
  }
  EXPECT_THAT(outputOf("morris " + command),
              ContainsRegex("slide +- +White wins in 9 plies\nslide +b2 +draw"));
  EXPECT_THAT(outputOf("morris " + command + " --format csv"), HasSubstr("\nslide,,win,9,"));
}

TEST(Vary, TwoNumbersMakeAGridAndAnImpossibleStartARow) {
  EXPECT_THAT(runShell("morris compare three-no-ban --vary men=2..3 --vary black_men=2,3").out,
              ContainsRegex(
                  "black_men=2 +black_men=3\nmen=2 [^\n]*\nmen=3 [^\n]* White wins in 9 plies\n"));
  EXPECT_THAT(runShell("morris compare shisima --vary men=2..3").out,
              ContainsRegex("2 +no game: White starts on 3 points, and has 2 men\n3 +draw"));
}

TEST(Vary, RefusesWhatIsWrongOrWouldTakeLong) {
  const std::map<std::string, std::string> causes = {
      {"three --vary men=5..3", "not a rising range"},
      {"three --vary men=3,x", "--vary men=3,x: men must"},
      {"three --vary man=3", "did you mean 'men'"},
      {"three --vary men=3 --set men=4", "varied, and given once more"},
      {"three --vary move_limit=1..999999999", "more than 1,000 combinations"},
      {"three achi --vary men=3", "name only one"},
      {"nine --vary moving=slide,hop", R"(moving = "hop")"},
      {"nine --vary men=3,9", "first run `morris solve nine --set men=9 --db db`"}};
  for (const auto& [arguments, cause] : causes) {
    const Result result = inFolder("morris compare --db db " + arguments + "; echo $?; ls");
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_THAT(result.out, ContainsRegex("^[23]\n$"));
  }
}

TEST(Vary, TellsUnderWhichRulesAClaimHolds) {
  const auto claims = jsonOf(
      "verify --claim alfonso-line --vary moving=none,slide,jump --vary "
      "first_man_not_on=,b2")["claims"];
  ASSERT_EQ(claims.size(), 6);
  for (const auto& claim : claims) {
    const bool isHisGame =
        claim["vary"] == nlohmann::json{{"moving", "slide"}, {"first_man_not_on", ""}};
    EXPECT_EQ(claim["verdict"], isHisGame ? "holds" : "fails");
  }
  const Result all = runShell("morris verify --vary moving=hop");
  EXPECT_EQ(all.status, 0) << all.err;
  EXPECT_THAT(all.out, ContainsRegex("hop +skipped +nine moving=hop is too large"));
}

}  // namespace
}  // namespace morris::test
