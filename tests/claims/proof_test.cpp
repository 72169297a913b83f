#include "claims/proof.h"

#include <random>

#include "claims/proof_writer.h"
#include "claims/verify.h"
#include "support/support.h"

namespace morris::test {
namespace {

Oracles& oracles() {
  static Oracles shared({.open = sourceOf});
  return shared;
}

std::string proofOf(const Rules& rules, const std::string& after, Outcome forWhite,
                    bool appliesDrawRules = false) {
  Finding finding = {{.id = "x", .appliesDrawRules = appliesDrawRules}, rules};
  finding.settled = {{.after = gameAfter(rules, after).moves(), .forWhite = forWhite}};
  return proofText(finding, oracles());
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

class Proof : public testing::Test {
 protected:
  template <class Error = CheckFailure>
  std::string refusal(const std::string& text) const {
    return errorOf<Error>([&] { checkProof(rules, text); });
  }

  Rules rules = loadRules("three-no-ban");
  std::string win = proofOf(rules, "", Outcome::win);
};

TEST_F(Proof, EveryShippedOneHolds) {
  int proofs = 0;
  for (const Chapter& chapter : verifyClaims(shippedClaims(), oracles())) {
    for (const Finding& finding : chapter.findings) {
      if (!hasProof(finding)) continue;
      ++proofs;
      EXPECT_EQ(checkProof(finding.rules, proofText(finding, oracles())).size(),
                finding.settled.size());
    }
  }
  EXPECT_EQ(proofs, 12);
  EXPECT_EQ(checkProof(rules, win).at(0).replay.longestWin, 9);
}

TEST_F(Proof, AnyMissingReplyIsFound) {
  int rows = 0;
  for (std::size_t at = win.find(",white,"); at != std::string::npos;
       at = win.find(",white,", at + 1), ++rows) {
    const std::string text = win.substr(0, win.rfind('\n', at)) + win.substr(win.find('\n', at));
    EXPECT_THAT(refusal(text), HasSubstr("it has no reply in the position"));
  }
  EXPECT_GT(rows, 50);
}

TEST_F(Proof, AnIllegalMoveIsFound) {
  EXPECT_EQ(refusal(replaced(win, ",,3,3,white,b2", ",,3,3,white,a1-b2")),
            "proof:12: the move 'a1-b2' is illegal");
  EXPECT_THAT(refusal(replaced(win, "after\n", "after a1 a1\n")), HasSubstr("is illegal"));
}

TEST_F(Proof, OtherRulesAreRefused) {
  const std::string own = fingerprint(rules);
  rules = loadRules("alquerque");
  EXPECT_THAT(refusal(win), HasSubstr("the proof is for other rules"));
  EXPECT_THAT(refusal(replaced(win, own, fingerprint(rules))), HasSubstr("is illegal"));
}

TEST_F(Proof, ACycleDrawsButDoesNotWin) {
  rules = loadRules("three");
  const std::string draw = proofOf(rules, "", Outcome::draw);
  EXPECT_EQ(checkProof(rules, draw).at(0).forWhite, Outcome::draw);
  const std::string white = draw.substr(0, draw.find("strategy black")) + "end\n";
  EXPECT_THAT(refusal(replaced(white, "value draw", "value white wins")), HasSubstr("a cycle"));
  EXPECT_THAT(refusal<InputError>(white), HasSubstr("starts with 'strategy'"));
}

TEST_F(Proof, AStrategyThatLosesOrOnlyDrawsIsFound) {
  EXPECT_THAT(
      errorOf<CheckFailure>([&] { proofOf(rules, "", Outcome::draw); }),
      testing::ContainsRegex("Black's strategy fails after b2 .*: White wins with the line"));
  EXPECT_THAT(errorOf<CheckFailure>([] { proofOf(loadRules("alquerque"), "", Outcome::win); }),
              HasSubstr("Draw: all the men are placed"));
}

TEST_F(Proof, TheMoveLimitCountsWhereItIsApplied) {
  rules = loadRules("three-no-ban", {"move_limit=3"});
  EXPECT_EQ(checkProof(rules, proofOf(rules, "", Outcome::win, true)).size(), 1);
  rules = loadRules("three-no-ban", {"move_limit=2"});
  EXPECT_THAT(refusal(replaced(proofOf(rules, "", Outcome::win), "ignored", "applied")),
              HasSubstr("move limit"));
  EXPECT_THAT(refusal(replaced(proofOf(rules, "", Outcome::draw, true), "applied", "ignored")),
              HasSubstr("no reply"));
}

TEST_F(Proof, FollowsTheReferenceGamesNearADraw) {
  rules = loadRules("three");
  for (const Row& row : referenceRows("three_history.csv")) {
    const Outcome own = valueIn(row).outcome;
    const bool isWhite = gameAfter(rules, row.at("moves")).position().toMove == Colour::white;
    const Outcome forWhite = isWhite ? own : opposite(own);
    EXPECT_EQ(checkProof(rules, proofOf(rules, row.at("moves"), forWhite, true)).at(0).forWhite,
              forWhite);
  }
}

TEST_F(Proof, SurvivesAnEditorButNotDamage) {
  std::string saved = "\xef\xbb\xbf";
  for (const char letter : win) saved += letter == '\n' ? " \r\n\r\n" : std::string(1, letter);
  EXPECT_EQ(checkProof(rules, saved).size(), 1);
  EXPECT_THAT(refusal<InputError>(win.substr(0, win.size() - 4)), HasSubstr("the end of the file"));
  EXPECT_THAT(refusal<InputError>(win + "more"), HasSubstr("goes on after"));
  EXPECT_THAT(refusal<InputError>(replaced(win, "proof 1", "proof 2")), HasSubstr("format 1"));
  EXPECT_THAT(refusal<InputError>(std::string(2'000'000, '[')), HasSubstr("longer than the limit"));

  std::mt19937 random(static_cast<unsigned>(win.size()));
  for (int i = 0; i < 500; ++i) {
    std::string text = win;
    text[random() % text.size()] = static_cast<char>(random());
    std::string outcome;
    try {
      outcome = resultNames().at(static_cast<int>(checkProof(rules, text).at(0).forWhite));
    } catch (const InputError& error) {
      outcome = error.what();
    } catch (const CheckFailure& error) {
      outcome = error.what();
    }
    EXPECT_THAT(outcome, testing::AnyOf("white wins", testing::StartsWith("proof:")));
  }
}

TEST(CheckCommand, ReplaysAProofWithNoDatabase) {
  const TempFolder folder;
  ASSERT_EQ(runMorris({"verify", "--claim", "side-loses", "--proof", folder / "p"}).status, 0);
  const std::string proof = folder / "p/side-loses.three.proof";
  const Result result = runMorris({"check", "three", "--proof", proof, "--db", folder / "db"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("After b1: Black wins within 7 plies"));
  EXPECT_FALSE(std::filesystem::exists(folder / "db"));
  EXPECT_EQ(runMorris({"check", "achi", "--proof", proof}).status, 1);
  EXPECT_EQ(runMorris({"check", "three", "--proof", folder.write("junk", "junk")}).status, 2);
  EXPECT_EQ(runMorris({"check", "three", "--proof", proof, "--all"}).status, 2);
}

}  // namespace
}  // namespace morris::test
