#include "support/claims.h"

#include <algorithm>

#include "claims/conditions.h"
#include "game/names.h"
#include "report/report.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;
using testing::Pair;
using testing::StartsWith;

std::vector<std::string> linesOf(const Finding& finding) {
  std::vector<std::string> lines;
  lines.reserve(finding.lines.size());
  for (const EvidenceLine& line : finding.lines) {
    lines.push_back(moveNames(finding.rules.board, std::span(line.moves).first(line.focus)));
  }
  return lines;
}

TEST(ShippedClaims, HaveTheVerdictsOfAnIndependentSolver) {
  const std::map<std::string, std::string> expected = {
      {"alfonso-first-player-wins", "fails holds "},
      {"alfonso-line", "fails holds fails "},
      {"alfonso-otherwise", "holds "},
      {"alfonso-second-can-tie", "holds holds "},
      {"alfonso-nine-first-mill", "skipped "},
      {"alfonso-nine-shut-in", "skipped "},
      {"centre-holder-is-safe", "fails "},
      {"sheet-tips-for-white", "fails "},
      {"sheet-tips-for-black", "fails "},
      {"card-three-white", "holds "},
      {"card-three-black", "holds "},
      {"card-no-ban-white", "holds "},
      {"card-alquerque-white", "holds "},
      {"card-alquerque-black", "holds "},
      {"alfonso-nine-advantage", "skipped skipped "},
      {"alfonso-nine-error", "skipped skipped "},
      {"no-ban-first-player-wins", "holds "},
      {"ban-makes-a-draw", "holds "},
      {"draw-rules-change-nothing", "holds "},
      {"corner-is-safe", "holds "},
      {"side-loses", "holds "},
      {"centre-is-key", "holds "},
      {"take-the-centre", "holds "},
      {"block-while-placing", "fails "},
      {"block-while-he-can-place", "holds "},
      {"keep-men-free", "fails "},
      {"many-early-wins", "figure "},
      {"box-in", "fails "},
      {"mind-the-point-you-leave", "holds "},
      {"not-tic-tac-toe", "holds "},
      {"picaria-is-a-draw", "holds fails "},
      {"lasker-is-a-draw", "skipped "},
      {"morabaraba-first-player-wins", "skipped "},
      {"tournament-first-player-wins", "skipped skipped "},
      {"tournament-corners-win", "skipped "},
      {"tournament-sides-draw", "skipped "},
      {"ban-hastens-the-corner", "skipped skipped "},
      {"ban-changes-outcomes", "skipped "},
      {"ten-moves-spoil", "skipped skipped "},
      {"nine-reachable", "skipped "},
      {"nine-endgame-states", "skipped "},
      {"six-reachable", "skipped "},
      {"six-flying-reachable", "skipped "},
      {"five-reachable", "skipped "},
      {"tic-tac-toe-reachable", "holds "},
      {"tic-tac-toe-classes", "holds "},
      {"nine-limit-spoils", "skipped "},
      {"morabaraba-limit-spoils", "skipped "},
      {"lasker-limit-spoils", "skipped "}};
  std::map<std::string, std::string> found;
  for (const Chapter& chapter : verifyClaims(shippedClaims(), oracles())) {
    for (const Finding& finding : chapter.findings) {
      found[finding.id] += std::string(verdictName(finding.verdict)) + " ";
      EXPECT_FALSE(finding.isUnexpected()) << finding.id;
      for (const EvidenceLine& line : finding.lines) {
        EXPECT_EQ(
            gameAfter(finding.rules, moveNames(finding.rules.board, line.moves)).moves().size(),
            line.notes.size());
      }
    }
  }
  EXPECT_EQ(found, expected);
}

TEST(Oracles, ShareOneGraphAmongRulesThatShareTheirValues) {
  const auto graphOf = [](const std::string& change) {
    return &oracles().of(loadRules("three", {change})).tables().graph();
  };
  EXPECT_EQ(graphOf("move_limit=4"), graphOf("repetitions=2"));
  EXPECT_NE(graphOf("move_limit=4"), graphOf("moving=jump"));
}

TEST(ShippedClaims, HaveTheCountsOfAnIndependentSolver) {
  EXPECT_THAT(
      shipped("block-while-placing")[0].counts,
      ElementsAre(Pair("positions", 1464), Pair("failures", 252), Pair("failures_apart", 48)));
  EXPECT_EQ(shipped("block-while-he-can-place")[0].summary, "in all 352 positions");
  EXPECT_EQ(shipped("keep-men-free")[0].summary, "in 880 of 2,744 positions");
  EXPECT_EQ(shipped("take-the-centre")[0].summary, "in all 8 positions");
  EXPECT_EQ(shipped("many-early-wins")[0].chance, "101/560");
  EXPECT_THAT(shipped("no-ban-first-player-wins")[0].summary,
              HasSubstr("White wins in 9 plies, only by b2"));
  EXPECT_THAT(shipped("side-loses")[0].summary, HasSubstr("Black wins in 7 plies, only by b2"));
  EXPECT_EQ(shipped("not-tic-tac-toe")[0].summary,
            "after b1: Black wins in 7 plies; under tic-tac-toe: draw");
  EXPECT_THAT(shipped("alfonso-nine-error")[0].summary,
              HasSubstr("the database of nine is not in"));
}

TEST(ShippedClaims, AlfonsosMovesAreFoundFromHisSteps) {
  const std::vector<Finding> readings = shipped("alfonso-line");
  EXPECT_THAT(linesOf(readings[0]), testing::IsSupersetOf({"b2 a1 c2 a2 a3", "b2 b1 a3 c1 a1"}));
  EXPECT_THAT(readings[0].summary, testing::EndsWith(": draw"));
  EXPECT_EQ(readings[1].summary, "after b2 a1 c2 a2 a3 or b2 b1 a3 c1 a1: White wins in 4 plies");
  EXPECT_THAT(readings[1].lines.at(2).title, HasSubstr("near miss, after b2 a1 c1 a3 a2: draw"));
  EXPECT_EQ(readings[1].lines[0].notes[0], "The first player takes the centre.");
  EXPECT_THAT(readings[1].lines[0].notes.at(8), HasSubstr("White wins with the line"));
}

TEST(ShippedClaims, VerdictsFlipWithTheRules) {
  const VerifyOptions noBan{.changes = {parseSetting("first_man_not_on=")}};
  for (const char* id : {"ban-makes-a-draw", "draw-rules-change-nothing"}) {
    const Finding finding = shipped(id, noBan).at(0);
    EXPECT_EQ(finding.verdict, Verdict::fails) << id;
    EXPECT_FALSE(finding.expected);
  }
  const VerifyOptions noDiagonals{.rules = loadRules("three-no-diagonals")};
  for (const char* id : {"no-ban-first-player-wins", "centre-is-key", "alfonso-line",
                         "alfonso-first-player-wins", "alfonso-otherwise"}) {
    EXPECT_THAT(shipped(id, noDiagonals),
                ElementsAre(testing::Field(&Finding::verdict, Verdict::fails)))
        << id;
  }
  EXPECT_EQ(shipped("alfonso-line", {.rules = loadRules("three")})[0].summary,
            "at the start, no move fits step 1");
  EXPECT_EQ(shipped("keep-men-free", {.rules = loadRules("alquerque")})[0].verdict,
            Verdict::vacuous);
  EXPECT_EQ(shipped("side-loses", {.rules = loadRules("nine")})[0].verdict, Verdict::skipped);
}

TEST(ShippedClaims, AreFoundByTheirRules) {
  EXPECT_THAT(shippedFindings(loadRules("alquerque"), oracles()),
              ElementsAre(testing::Field(&Finding::id, "alfonso-first-player-wins"),
                          testing::Field(&Finding::id, "alfonso-line"),
                          testing::Field(&Finding::id, "alfonso-second-can-tie"),
                          testing::Field(&Finding::id, "card-alquerque-white"),
                          testing::Field(&Finding::id, "card-alquerque-black")));
}

TEST(ValueClaim, AppliesTheDrawRulesUnlessToldNotTo) {
  const std::string claim =
      "kind = 'value'\nvalue = 'white wins'\nrules = 'three-no-ban'\nset.move_limit = ";
  EXPECT_EQ(judged(claim + "2").verdict, Verdict::fails);
  EXPECT_EQ(judged(claim + "2\ndraw_rules = false").verdict, Verdict::holds);
  EXPECT_EQ(judged(claim + "3\nplies = 9").verdict, Verdict::holds);
  EXPECT_EQ(judged(claim + "3\nplies = 7").verdict, Verdict::fails);
  EXPECT_EQ(judged(claim + "3\nafter = ['b2', 'a1 a1']").summary, "a1 a1 cannot be played");
}

TEST(LineClaim, NothingElseFailsWhereThereIsAnotherWay) {
  const std::string claim =
      "kind = 'line'\nrules = 'three'\nsteps = ['any', 'b2']\nplayer = 'black'\n"
      "value = ['draw', 'black wins']\n";
  EXPECT_EQ(judged(claim).verdict, Verdict::holds);
  const Finding finding = judged(claim + "nothing_else = true\nset.moving = 'none'");
  EXPECT_EQ(finding.verdict, Verdict::fails);
  EXPECT_THAT(finding.summary, StartsWith("there is another way"));
}

TEST(LineClaim, FailsOnTheOneReplyThatBeatsIt) {
  const Finding finding = shipped("alfonso-line").at(2);
  EXPECT_EQ(finding.summary, "after b2 a1 c1 a3 a2 or b2 a1 c2 a2 a3: draw");
  EXPECT_THAT(finding.lines.at(2).title, StartsWith("As claimed, after b2 b1"));
  EXPECT_EQ(judged("kind = 'line'\nrules = 'three-no-ban'\nvalue = 'white wins'\n"
                   "steps = ['b2', 'any', 'c2', 'forced block', 'forced block']")
                .summary,
            "after b2 b1 c2 a2, no move fits step 5");
}

TEST(ChanceClaim, GivesTheKnownOddsOfTicTacToe) {
  const std::string claim = "kind = 'chance'\nrules = 'tic-tac-toe'\nwithin = 9\n";
  EXPECT_EQ(judged(claim + "when = ['ended in a win', 'black to move']").chance, "737/1260");
  EXPECT_EQ(judged(claim + "when = 'ended in a draw'\nequals = '16/126'").verdict, Verdict::holds);
  EXPECT_EQ(judged(claim + "when = 'ended in a draw'\nequals = '1/8'").verdict, Verdict::fails);
}

TEST(LargeGames, AreSearchedWithoutLosingANamedPoint) {
  EXPECT_EQ(judged("kind = 'chance'\nrules = 'nine'\nwithin = 1\nwhen = 'not empty g7'").chance,
            "1/24");
  EXPECT_EQ(judged("kind = 'board'\nrules = 'nine'\npoint = 'd2'\nneighbours = 4").verdict,
            Verdict::holds);
  EXPECT_THAT(linesOf(judged("kind = 'exists'\nrules = 'five'\nwhen = 'enemy man on e5'")),
              ElementsAre("e5"));
  EXPECT_EQ(judged("kind = 'line'\nrules = 'five'\nsteps = ['a1', 'any']\n"
                   "value = ['draw', 'white wins']")
                .verdict,
            Verdict::holds);
}

TEST(LargeGames, LeaveOpenWhatTheSearchDoesNotReach) {
  Oracles hasty({.open = sourceOf, .searchLimit = 50});
  for (const std::string keys :
       {"kind = 'exists'\nwhen = 'no move'", "kind = 'advice'\nwhen = 'moving'\nmove = 'any'",
        "kind = 'chance'\nwhen = 'ended in a win'\nwithin = 30",
        "kind = 'line'\nvalue = 'draw'\nsteps = ['any', 'any', 'any']"}) {
    const Finding finding = judged(keys + "\nrules = 'five'", hasty);
    EXPECT_EQ(finding.verdict, Verdict::skipped) << keys;
    EXPECT_THAT(finding.summary, StartsWith("left open"));
  }
}

TEST(ClaimFile, MistakesAreNamedWithTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"kind = 'valeu'", "mine.toml:5: kind must be value, advice"},
      {"kind = 'value'", "the key 'value' is missing"},
      {"kind = 'value'\nvalue = 'draw'\nwhen = 'placing'", "mine.toml:7: unknown key 'when'"},
      {"kind = 'value'\nvalue = 'draw'\nafter = 'z9'", "mine.toml:7: the board has no point z9"},
      {"kind = 'value'\nvalue = 'draw'\nafter = 'a1--b2'", "is not a move"},
      {"kind = 'exists'\nwhen = 'plaicing'", "did you mean 'placing'?"},
      {"kind = 'exists'\nwhen = 'men placed'", "must be a whole number"},
      {"kind = 'exists'\nwhen = 'valued otherwise'", "other_rules"},
      {"kind = 'exists'", "needs when, move or both"},
      {"kind = 'board'\npoint = 'a1'", "needs lines, neighbours or both"},
      {"kind = 'line'\nvalue = 'draw'\nsteps = []", "from 1 to 100 steps"},
      {"kind = 'chance'\nwhen = 'won'\nwithin = 1\nequals = '1/0'", "divides by zero"},
      {"kind = 'exists'\nreadings = []", "in each of them"},
      {"kind = 'exists'\nwhen = 'won'\n[[claim]]\nid = 'MINE'\ntext = 'x'\nkind = 'exists'\n"
       "rules = 'three'",
       "is taken at mine.toml:2"}};
  // The database of these rules is missing, which must not hide a mistake.
  for (const auto& entry : cases) {
    EXPECT_THAT(errorOf([&] { judged("rules = 'nine'\n" + entry.first); }),
                HasSubstr(entry.second));
  }
  EXPECT_THAT(errorOf([] { parseClaims("", "empty.toml"); }), HasSubstr("has no claim"));
  EXPECT_THAT(errorOf([] { parseClaims("format = 2", "new.toml"); }), HasSubstr("format 1 only"));
  EXPECT_THAT(errorOf([] { shipped("alfonso-nine-error", {.changes = {parseSetting("men=2")}}); }),
              HasSubstr("when trying alfonso-nine-error under nine"));
  EXPECT_THAT(errorOf([] { shipped("box-inn"); }), HasSubstr("did you mean 'box-in'?"));
}

TEST(ClaimReport, NamesTheGameThatIsMissingEvenIfItIsTheOtherOne) {
  const Result result =
      inFolder("morris verify c.toml",
               {{"c.toml",
                 "[[claim]]\nid = 'x'\ntext = 'So.'\nkind = 'exists'\nwhen = 'valued "
                 "otherwise'\nrules = 'nine'\nset = { men = 3 }\nother_rules = 'nine-alfonso'"}});
  EXPECT_THAT(result.out, HasSubstr("  morris solve nine-alfonso\n"));
}

TEST(ClaimReport, UsersTextStaysText) {
  Finding finding = judged("kind = 'exists'\nwhen = 'won'\nrules = 'three'");
  finding.text = "1. <b>a|b</b> [x](y) \x1b[2J";
  const std::vector<Chapter> chapters = {{.title = "#", .findings = {finding}}};
  EXPECT_THAT(render(chapters, Detail::evidence, {.format = Format::markdown}),
              HasSubstr(R"(> 1\. \<b\>a\|b\</b\> \[x\](y))"));
  EXPECT_THAT(render(chapters, Detail::evidence, {.format = Format::markdown}) +
                  render(chapters, Detail::evidence, {}),
              Not(Contains('\x1b')));
}

TEST(ClaimReport, ATableAloneKeepsUsersTextAsText) {
  Finding finding = judged("kind = 'value'\nvalue = 'draw'\nrules = 'three'");
  finding.text = R"(=1+1, \input{x} 5% & a_b)";
  const auto table = [&](Format format) {
    return render({{.findings = {finding}}}, Detail::table, {.format = format});
  };
  EXPECT_THAT(table(Format::csv), StartsWith("id,claim,rules,verdict,evidence\n"
                                             R"(mine,"'=1+1, \input{x} 5% & a_b",three,holds,)"));
  EXPECT_THAT(table(Format::latex), HasSubstr(R"(\textbackslash{}input\{x\} 5\% \& a\_b &)"));
  EXPECT_THAT(table(Format::markdown), StartsWith("| id | claim | rules | verdict | evidence |\n"));
}

TEST(AlwaysClaim, FailsWhereItsOppositeExists) {
  const std::string keys = "rules = 'three'\nkind = 'always'\n";
  const Finding always = judged(keys + "when = 'own man on b2'\nthen = 'not lost'");
  const Finding opposite = judged(
      "rules = 'three'\nkind = 'exists'\nwhen = ['own man on b2', 'lost', 'not ended in a win']");
  EXPECT_EQ(always.verdict, Verdict::fails);
  EXPECT_EQ(always.lines.at(0).focus, opposite.lines.at(0).focus);
  EXPECT_EQ(judged(keys + "when = 'win in one'\nthen = 'won'").verdict, Verdict::holds);
  EXPECT_EQ(judged(keys + "when = 'ended in a win'\nthen = 'won'").verdict, Verdict::vacuous);
  EXPECT_THAT(errorOf([&] { judged(keys + "then = []"); }), HasSubstr("then is empty"));
}

TEST(LineClaim, OtherwiseJudgesOnlyTheMovesThatLeaveIt) {
  const std::string keys = "kind = 'line'\nrules = 'three-no-ban'\n";
  const std::string notWon = "\notherwise = ['draw', 'black wins']";
  EXPECT_EQ(judged(keys + "steps = ['b2']" + notWon).verdict, Verdict::holds);
  EXPECT_THAT(judged(keys + "steps = ['a1']" + notWon).summary,
              StartsWith("there is another way, after b2"));
  EXPECT_EQ(judged(keys + "steps = ['b2']\notherwise = 'draw'").verdict, Verdict::fails);
}

/// The page without the sections that hold one of `titles`.
std::string without(std::string page, const std::vector<std::string>& titles) {
  for (const std::string& title : titles) {
    const std::size_t start = page.find("\n## " + title + "\n");
    page.erase(start, page.find("\n## ", start + 1) - start);
  }
  return page;
}

TEST(ClaimDocs, FindingsAreFresh) {
  const auto chapters = verifyClaims(shippedClaims(), oracles(), {.withOwnVariants = true});
  std::vector<std::string> large;
  for (const Chapter& chapter : chapters) {
    if (std::ranges::count(chapter.findings, Verdict::skipped, &Finding::verdict) > 0) {
      large.push_back(chapter.title);
    }
  }
  EXPECT_EQ(large.size(), 5);
  EXPECT_EQ(without(readFile(sourcePath("docs/findings.md")), large),
            without(render(chapters, Detail::evidence, {.format = Format::markdown}), large))
      << "With the large databases built, run: morris verify -o docs/findings.md";
}

TEST(ClaimDocs, ExplainEveryConditionAndSortOfMove) {
  const std::string page = readFile(sourcePath("docs/claims.md"));
  for (const auto subject : {Conditions::Subject::position, Conditions::Subject::move}) {
    for (const std::string& name : Conditions::names(subject)) {
      EXPECT_THAT(page, HasSubstr("`" + name)) << name;
    }
  }
}

TEST(VerifyCommand, ExitsWithOneOnlyForAnUnexpectedVerdict) {
  const TempFolder folder;
  folder.write("row.toml", "men = 2\nline = 'wins'\n[board]\nlines = ['a1 b1 c1', 'c1 d1 e1']");
  const std::string file =
      folder.write("claims.toml",
                   "[[claim]]\nid = 'x'\ntext = 'So.'\nkind = 'board'\npoint = 'c1'\nlines = 1\n"
                   "rules = 'row.toml'\nexpect = 'holds'");
  const Result surprise = runMorris({"verify", file, "--format", "json"});
  EXPECT_EQ(surprise.status, 1);
  EXPECT_THAT(surprise.out, HasSubstr(R"("verdict": "fails")"));
  EXPECT_THAT(surprise.err, HasSubstr("is 'fails', but 'holds' was expected"));
  EXPECT_EQ(runMorris({"verify", file, "--set", "men=1"}).status, 0);
  EXPECT_EQ(runMorris({"verify", file, "--claim", "y"}).status, 2);
  EXPECT_THAT(runMorris({"verify", "--claim", "not-tic-tac-toe"}).out,
              HasSubstr("morris best three --moves \"b1\""));
}

}  // namespace
}  // namespace morris::test
