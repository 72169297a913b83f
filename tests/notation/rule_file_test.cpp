#include "notation/rule_file.h"

#include "base/toml.h"
#include "game/rule_keys.h"
#include "report/board_text.h"
#include "report/report.h"
#include "support/support.h"

namespace morris::test {
namespace {

std::string faultOf(const std::string& text) {
  return errorOf([&] { parseRules(text, "mine.toml"); });
}

std::string faultOfChange(const std::string& change) {
  return errorOf([&] { loadRules("three", {change}); });
}

TEST(RuleFile, ReadsAFileAsPeopleTypeIt) {
  const Rules rules = parseRules(
      "\ufeffTitle = \"Trois élèves\"\r\n\r\n  MEN = '3'\r\nLine = \" Wins \"\r\nfirst-man-not-on "
      "= 'B2'\r\n"
      "move_limit = 60.0\r\n[Board]\r\nlines = ['C3 B2 A1', 'a3,b2,c1', 'a1-b1-c1', ' a2;b2;c2', "
      "['a3','b3','c3'], 'a1\ta2 a3', 'b1 b2 b3', 'c1 c2 c3', 'c3 c2 c1']\r\n",
      "mine.toml");
  EXPECT_EQ(fingerprint(rules), fingerprint(loadRules("three")));
  EXPECT_EQ(rules.title, "Trois élèves");
}

TEST(RuleFile, NamesTheCauseAndTheLine) {
  const std::string start = "men = 3\nline = 'wins'\n";
  const std::string board = "[board]\nlines = ['a1 b1 c1']\n";
  EXPECT_EQ(faultOf(start + "move_limt = 5\n" + board),
            "mine.toml:3: unknown key 'move_limt'; did you mean 'move_limit'?");
  EXPECT_EQ(faultOf(start + "moving = 'leap'\n" + board),
            "mine.toml:3: moving must be slide, jump, none or hop, not 'leap'");
  EXPECT_EQ(faultOf(start), "mine.toml: the key 'board' is missing");
  EXPECT_THAT(faultOf(start + board + "flying = true"),
              HasSubstr(":5: 'flying' is not part of the board"));
  EXPECT_THAT(faultOf(start + "Men = 4\n" + board), HasSubstr("'men' is given twice"));
  EXPECT_THAT(faultOf(start + "[board]\nlines = [\n'a1 b1 a1']"),
              HasSubstr(":5: each of the lines needs 3 different points"));
  EXPECT_THAT(faultOf(start + "[board]\nlines = ['a1 b1 c01']"),
              HasSubstr("'c01' is no name for a point"));
  EXPECT_THAT(faultOf("men = \n"), HasSubstr("mine.toml:1: this is not valid TOML"));
}

TEST(RuleFile, ChangesFollowTheNameAndCanClearARule) {
  const Rules rules = loadRules("Three", {"Moving = JUMP", "first_man_not_on=", "move_limit="});
  EXPECT_EQ(rules.label(), "three moving=jump first_man_not_on= move_limit=");
  EXPECT_EQ(rules.firstManNotOn, 0);
  EXPECT_FALSE(rules.moveLimit);
  EXPECT_EQ(loadRules("tapatan").name, "three-no-ban");
  EXPECT_THAT(faultOfChange("men=0"), HasSubstr("men=0: men must be a whole number from 1 to 32"));
  EXPECT_THAT(faultOfChange("men"), HasSubstr("write KEY=VALUE"));
  EXPECT_THAT(faultOfChange("first_man_not_on=d4"), HasSubstr("no point 'd4'"));
  EXPECT_THAT(faultOfChange("flying=true"), HasSubstr("flying needs line = \"captures\""));
  EXPECT_THAT(errorOf([] { loadRules("nien"); }), HasSubstr("did you mean 'nine'?"));
}

TEST(RuleFile, BuildsOnOtherFilesButNotInACircle) {
  const TempFolder folder;
  folder.write("base.toml", "based_on = 'three'\nmen = 4");
  EXPECT_EQ(loadRules(folder.write("top.toml", "based_on = 'base.toml'")).men, 4);
  const std::string loop = folder.write("loop.toml", "based_on = 'loop.toml'");
  EXPECT_THAT(errorOf([&] { loadRules(loop); }), HasSubstr("in a circle"));
}

TEST(RuleFile, RefusesWhatIsPastTheLimits) {
  std::string lines;
  std::string dotted = "a";
  for (int row = 1; row <= 11; ++row) {
    lines +=
        "'a" + std::to_string(row) + " b" + std::to_string(row) + " c" + std::to_string(row) + "',";
  }
  for (int key = 0; key < 100'000; ++key) dotted += ".a";
  EXPECT_THAT(faultOf("men=3\nline='wins'\nboard.lines=[" + lines + "]"),
              HasSubstr("33 points, and the limit is 32"));
  EXPECT_THAT(faultOf(dotted + " = 1"), HasSubstr("limit of 200 dots"));
  EXPECT_THAT(faultOf("line = 'wins'\nboard.lines = ['a1 a2 a3']\nmen = " + std::string(40, '[') +
                      std::string(40, ']')),
              HasSubstr("men takes one value, not a list"));
  EXPECT_THAT(faultOf("men = " + std::string(100'000, '[')), HasSubstr("not valid TOML"));
  const TempFolder folder;
  const std::string large = folder.write("large.toml", std::string(maxTomlBytes + 1, '\n'));
  EXPECT_THAT(errorOf([&] { loadRules(large); }), HasSubstr("larger than the limit"));
}

TEST(BoardText, DrawsAnyBoardAndListsTheJoinsThatItCannot) {
  const Rules rules = parseRules(
      "men=2\nline='wins'\nboard={lines=['a1 b1 c1'],links=['a1 b2','a2 b1','a2 c1']}", "");
  const Game game = gameAfter(rules, "a1 c1");
  EXPECT_EQ(drawBoard(rules.board, game.position(), game.moves().back()),
            " 2  .   .\n"
            "      :\n"
            " 1  W---.--[B]\n"
            "    a   b   c\n"
            "    also joined: a2-b1 a2-c1\n");
}

TEST(RuleKeys, EachIsDescribedAndBearsOnTheFingerprintsAsItSays) {
  const std::map<std::string, std::string> otherValues = {{"men", "4"},
                                                          {"line", "wins"},
                                                          {"moving", "jump"},
                                                          {"first_man_not_on", "a1"},
                                                          {"blocked", "draws"},
                                                          {"repetitions", "2"},
                                                          {"move_limit", "7"},
                                                          {"flying", "yes"},
                                                          {"mills_protect", "no"},
                                                          {"black_men", "4"},
                                                          {"white_starts_on", "a1"},
                                                          {"black_starts_on", "a1"},
                                                          {"starting_lines_count", "no"},
                                                          {"no_placing_on", "a1"},
                                                          {"place_or_move", "yes"},
                                                          {"full_board", "draws"},
                                                          {"double_mill", "takes_two"},
                                                          {"mill_to_mill", "no_return"},
                                                          {"endgame_limit", "9"}};
  const Rules plain = loadRules("achi", {"line=captures", "men=3"});
  for (const RuleKey& key : ruleKeys()) {
    const Rules changed =
        changeRules(plain, {parseSetting(key.name + "=" + otherValues.at(key.name))});
    const auto wording = [](const Rules& rules) {
      const std::string text = render(rules, {});
      return text.substr(text.find("\nmen "), text.find("\nfingerprint") - text.find("\nmen "));
    };
    EXPECT_NE(wording(changed), wording(plain));
    EXPECT_NE(fingerprint(changed), fingerprint(plain));
    EXPECT_EQ(tableFingerprint(changed) == tableFingerprint(plain),
              key.part == RuleKey::Part::history);
  }
}

}  // namespace
}  // namespace morris::test
