#include "game/game.h"

#include <set>

#include "game/names.h"
#include "game/sector.h"
#include "notation/playing.h"
#include "support/support.h"

namespace morris::test {
namespace {

Position at(const Rules& rules, const std::string& white, const std::string& black, int whiteHand,
            int blackHand, Colour toMove) {
  return Position::of(parsePoints(rules.board, white), parsePoints(rules.board, black), whiteHand,
                      blackHand, toMove);
}

std::string capturesIn(const Rules& rules, const Position& position) {
  std::vector<Move> captures;
  std::ranges::copy_if(legalMoves(rules, position), std::back_inserter(captures), &Move::isCapture);
  return moveNames(rules.board, captures);
}

TEST(Board, FindsSymmetriesFromLinesAndJoins) {
  EXPECT_EQ(loadRules("nine").board.symmetries().size(), 16);
  EXPECT_EQ(loadRules("six").board.symmetries().size(), 16);
  const std::string line = "men=1\nline='wins'\n[board]\nlines=['a1 b1 c1']\n";
  EXPECT_EQ(parseRules(line, "").board.symmetries().size(), 2);
  EXPECT_EQ(parseRules(line + "links=['a1 a2']", "").board.symmetries().size(), 1);
  EXPECT_EQ(parseRules(line + "links=['a1 c1']", "").board.symmetries().size(), 6);
}

TEST(Subsets, RanksCountUpInTheOrderOfTheSets) {
  const PointSet among = 0x80f0a531;
  std::uint32_t rank = 0;
  forEachSubset(among, 4, [&](PointSet set) {
    EXPECT_EQ(rankAmong(set, among), rank);
    EXPECT_EQ(SubsetRanking(among).of(set), rank);
    EXPECT_EQ(subsetAt(rank++, 4, among), set);
  });
  EXPECT_EQ(rank, 495);
}

TEST(Moves, AMillSparesMenInMillsUnlessAllAre) {
  const Rules rules = loadRules("nine");
  EXPECT_EQ(capturesIn(rules, at(rules, "a7 d7", "a1 d1 g1 b4", 5, 5, Colour::white)), "g7xb4");
  EXPECT_EQ(capturesIn(rules, at(rules, "a7 d7", "a1 d1 g1", 6, 6, Colour::white)),
            "g7xa1 g7xd1 g7xg1");
  EXPECT_EQ(
      capturesIn(loadRules("nine-alfonso"), at(rules, "a7 d7", "a1 d1 g1 b4", 5, 5, Colour::white)),
      "g7xa1 g7xb4 g7xd1 g7xg1");
}

TEST(Moves, TwoMillsAtOnceTakeOneMan) {
  const Rules rules = loadRules("nine");
  const Position position = at(rules, "a7 d7 g1 g4", "b2 c3 d6 e5", 5, 5, Colour::white);
  EXPECT_EQ(capturesIn(rules, position), "g7xb2 g7xc3 g7xd6 g7xe5");
  EXPECT_EQ(sizeOf(play(rules, position, parseMove(rules.board, "g7xb2")).mover), 3);
}

TEST(Moves, AMillClosedByTheLastPlacementCaptures) {
  const Rules rules = loadRules("nine");
  EXPECT_EQ(capturesIn(rules, at(rules, "b2 c4 d6", "a7 d7 e3", 0, 1, Colour::black)),
            "g7xb2 g7xc4 g7xd6");
}

TEST(Moves, ASideBlockedByTheLastPlacementLoses) {
  const Rules rules = loadRules("nine", {"men=4"});
  const Game game = gameAfter(rules, "a1 a4 a7 d7 g7 g4 g1 d1");
  EXPECT_EQ(game.ending(), Ending::noMove);
  EXPECT_EQ(endingText(rules, game.position(), Ending::noMove), "Black wins: White has no move");
}

TEST(Moves, OnlyASideWithThreeMenAndNoneInHandFlies) {
  const Rules rules = loadRules("nine");
  EXPECT_EQ(legalMoves(rules, at(rules, "a1 c5 f2", "b6 d7 e3 g4", 0, 0, Colour::white)).size(),
            3 * 17);
  EXPECT_EQ(legalMoves(rules, at(rules, "a1 c5 f2", "a7 b6 e3 g1", 0, 0, Colour::black)).size(), 8);
}

TEST(Game, TheThirdOccurrenceDrawsAndATakeBackUndoesIt) {
  const Rules rules = loadRules("three");
  const std::string there = " b3-c3 c1-b1 c3-b3 b1-c1";
  Game game = gameAfter(rules, "a1 b2 c2 a2 b3 c1" + there);
  EXPECT_FALSE(game.ending());
  playMoves(game, there);
  EXPECT_EQ(game.ending(), Ending::repetition);
  EXPECT_TRUE(game.legalMoves().empty());
  game.undo();
  EXPECT_FALSE(game.ending());
}

TEST(Game, TheMoveLimitCountsPliesAndAWinOnTheLastCounts) {
  const Rules rules = loadRules("three", {"move_limit=2"});
  EXPECT_FALSE(gameAfter(rules, "a1 b2 c2 a2 b3 c1 b3-c3").ending());
  EXPECT_EQ(gameAfter(rules, "a1 b2 c2 a2 b3 c1 b3-c3 c1-b1").ending(), Ending::moveLimit);
  EXPECT_EQ(gameAfter(rules, "a1 b2 c2 a2 b3 c1 b3-c3 a2-a3").ending(), Ending::line);
}

TEST(Rules, OnlyNamesAndDrawRulesLeaveTheTableFingerprintAlone) {
  const Rules nine = loadRules("nine");
  for (const char* change : {"title=Mine", "repetitions=4", "move_limit="}) {
    EXPECT_EQ(tableFingerprint(loadRules("nine", {change})), tableFingerprint(nine));
  }
  std::set<std::string> distinct = {tableFingerprint(nine)};
  for (const char* change : {"men=8", "line=wins", "moving=jump", "first_man_not_on=a1",
                             "blocked=draws", "flying=false", "mills_protect=false", "board=six"}) {
    EXPECT_TRUE(distinct.insert(tableFingerprint(loadRules("nine", {change}))).second) << change;
  }
  EXPECT_NE(fingerprint(loadRules("nine", {"move_limit="})), fingerprint(nine));
  // Users' databases and citations are found by these.
  EXPECT_EQ(tableFingerprint(loadRules("three")), "c281841038f84a87");
  EXPECT_EQ(fingerprint(nine), "23ae720a2018db79");
}

}  // namespace
}  // namespace morris::test
