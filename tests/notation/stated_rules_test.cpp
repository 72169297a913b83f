// What records say of their rules and their start, for `annotate` and for the page.

#include "notation/stated_rules.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "notation/record_reader.h"
#include "support/support.h"
#include "web/routes/pasted.h"

namespace morris::test {
namespace {

/// The label of the other rules that the record states, "?" if there is none, or "" if it agrees.
/// A `~` follows if they may well be those in use.
std::string otherRules(const std::string& used, const std::string& text) {
  std::istringstream stream(text + "\n1. a1 *");
  LineReader lines(stream, "game");
  const Rules rules = loadRules(used);
  const auto other = RulesCheck(rules).otherRulesIn(RecordReader(lines).next().value());
  if (!other) return "";
  return (other->rules ? other->rules->label() : "?") + (other->isCertain ? "" : "~");
}

Json pasted(const std::string& text) {
  const Rules nine = loadRules("nine");
  const Rules lasker = loadRules("lasker");
  const Rules shorter = loadRules("nine", {"move_limit=50"});
  return pastedJson(text, nine, {&nine, &lasker, &shorter});
}

TEST(StatedRules, AVariantMayBeNamedByItsId) {
  EXPECT_EQ(otherRules("nine", "[Variant \"standard_9mm\"]"), "");
  EXPECT_EQ(otherRules("lasker", "[Variant \"standard_9mm\"]"), "nine");
  EXPECT_EQ(otherRules("nine", "[Variant \"twelve_mens_morris\"]"), "twelve");
  EXPECT_EQ(otherRules("nine", "[Variant \"russian_mill\"]"), "?");
}

TEST(StatedRules, SanmillsSettingsAreHeldAgainstTheRules) {
  for (const auto& [settings, other] : std::map<std::string, std::string>{
           {"SkillLevel = 3\nPiecesCount = 9\nMayFly = true\nBoardFullAction = 4", ""},
           {"PiecesCount = 10\nMayMoveInPlacingPhase = true", "lasker"},
           {"PiecesCount=12\nHasDiagonalLines=true\nBoardFullAction=4", "morabaraba"},
           {"setoption name MayRemoveMultiple value true", "nine double_mill=takes_two"},
           {"IsLoseButNotChangeSideWhenNoWay = false", "nine blocked=passes"},
           {"FlyPieceCount = 4", "?"},
           {"MayFly = perhaps", "?"},
           {"NMoveRule = 30", "nine move_limit=30~"},
           {"EndgameNMoveRule = 10", "nine endgame_limit=10~"},
           {"EndgameNMoveRule = 100", ""},
           {"RestrictRepeatedMillsFormation = true", "nine mill_to_mill=no_return"}}) {
    EXPECT_EQ(otherRules("nine", settings), other) << settings;
  }
  EXPECT_EQ(otherRules("five", "PiecesCount = 9\nMayFly = true"), "nine");
}

TEST(StatedRules, OnlyGamesThatSanmillPlaysAlikeHaveItsNames) {
  EXPECT_EQ(sanmillVariantOf(loadRules("lasker")), "Lasker Morris");
  EXPECT_EQ(sanmillVariantOf(loadRules("twelve", {"move_limit=60"})), "Twelve Men's Morris");
  EXPECT_EQ(sanmillVariantOf(loadRules("morabaraba")), std::nullopt);
  EXPECT_EQ(sanmillVariantOf(loadRules("morabaraba-tournament")), "Morabaraba");
  EXPECT_EQ(sanmillVariantOf(loadRules("nine", {"flying=false"})), std::nullopt);
}

TEST(Pasted, ReadsStatedRulesAsAnnotateDoes) {
  for (const auto& [heading, label] : std::map<std::string, std::string>{
           {"[Variant \"Standard\"]", "nine"},
           {"[Variant \"lasker_morris\"]", "lasker"},
           {"PiecesCount = 10\nMayMoveInPlacingPhase = true", "lasker"},
           {"NMoveRule = 50", "nine move_limit=50"},
           {"[Variant \"Nine Men's Morris\"]\n[Rules \"nine move_limit=50\"]",
            "nine move_limit=50"}}) {
    const Json game = pasted(heading + "\n1. a1 *")[0];
    EXPECT_EQ(game["rules"], label) << heading;
    EXPECT_EQ(game["remarks"].dump(), "[]") << heading;
  }
  EXPECT_THAT(pasted("[Variant \"Dooz\"]\n1. a1 *")[0]["remarks"].dump(), HasSubstr("'Dooz'"));
}

TEST(Pasted, OpensNoFile) {
  const TempFolder folder;
  const std::string file = folder.write("mine.toml", "based_on = 'lasker'");
  for (const std::string& label : {file, "lasker board=" + file}) {
    const std::string tag = "[Rules \"" + label + "\"]";
    EXPECT_EQ(otherRules("lasker", tag), "");
    EXPECT_EQ(pasted(tag + "\n1. a1 *")[0]["rules"], "nine");
  }
}

TEST(Pasted, AReportOfSanmillIsOneGame) {
  const std::string settings = "Algorithm = 2\nPiecesCount = 9\n";
  const std::string list = " 1.    a1    d6\n 2.    d1    f4\n 3.    g1xf4    b4\n";
  // The position is that after the last capture.
  const std::string late =
      "position fen ********/@*******/***OOO** b p p 3 6 1 7 0 0 3 moves (2,7)\ngo\n";
  const std::string whole = "position startpos moves a1 d6 d1 f4 g1 xf4 b4\n";
  for (const std::string& report : {late + list, whole + list, whole, list}) {
    const std::string text = settings + report;
    const Json games = pasted(text + text);
    ASSERT_EQ(games.size(), 2) << report;
    EXPECT_EQ(games[1]["lines"].dump(), R"([["a1","d6","d1","f4","g1xf4","b4"]])");
    EXPECT_EQ(games[1]["start"].dump(), "{}");
  }
  EXPECT_EQ(pasted(settings + whole + list)[0]["remarks"].dump(), "[]");
  EXPECT_EQ(pasted(late + "3... b4 4. a4")[0]["lines"].dump(), R"([["b4","a4"]])");
  EXPECT_THAT(pasted(whole + "1. c3 c4")[0]["remarks"].dump(),
              HasSubstr("never reach the position on line 1"));
}

TEST(Pasted, EachFenIsAGame) {
  const Json games = pasted(
      "********/@*******/***OOO** b p p 3 6 1 7 0 0 3 moves b4\n\n"
      "MFEN/1.0 mill24-state-v1 ......../......../B....... w p p 9,8 - 0 1 -\n");
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0]["lines"].dump(), R"([["b4"]])");
  EXPECT_EQ(games[1]["start"]["black"], "c5");
}

}  // namespace
}  // namespace morris::test
