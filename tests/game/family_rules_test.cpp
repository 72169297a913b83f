// The rules that the relatives of the shipped games need, one at a time.

#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/move_text.h"
#include "notation/playing.h"
#include "notation/refusal_text.h"
#include "support/support.h"

namespace morris::test {
namespace {

Position whiteToMove(const Rules& rules, const std::string& white, const std::string& black,
                     int whiteHand = 0, int blackHand = 0) {
  return Position::of(parsePoints(rules.board, white), parsePoints(rules.board, black), whiteHand,
                      blackHand, Colour::white);
}

std::string movesTo(const Rules& rules, const Position& position, const std::string& point) {
  const MoveList legal = legalMoves(rules, position);
  std::vector<Move> moves(legal.begin(), legal.end());
  std::erase_if(moves, [&](Move move) { return move.to != rules.board.find(point); });
  return moveNames(rules.board, moves);
}

/// White closes two mills on g7. Black has a mill on the middle ring, and one man outside it.
std::string doubleMills(const std::vector<std::string>& changes, int blackHand = 0) {
  const Rules rules = loadRules("nine", changes);
  return movesTo(rules, whiteToMove(rules, "a7 d7 g1 g4", "b2 d2 f2 e5", 1, blackHand), "g7");
}

TEST(FamilyRules, ADoubleMillJudgesProtectionAnewForTheSecondMan) {
  const std::string two = "double_mill=takes_two";
  EXPECT_EQ(doubleMills({}), "g7xe5");
  EXPECT_EQ(doubleMills({two}), "g7xe5xb2 g7xe5xd2 g7xe5xf2");
  EXPECT_EQ(doubleMills({two, "mills_protect=always"}), "g7xe5");
  EXPECT_EQ(doubleMills({two, "mills_protect=above_three"}), "g7xe5xb2 g7xe5xd2 g7xe5xf2");
  EXPECT_EQ(doubleMills({two, "mills_protect=above_three"}, 1), "g7xe5");
  EXPECT_EQ(doubleMills({two, "mills_protect=false"}),
            "g7xb2xd2 g7xb2xe5 g7xb2xf2 g7xd2xe5 g7xd2xf2 g7xe5xf2");
}

TEST(FamilyRules, TwoMenInEitherOrderAreOneMove) {
  const Rules rules = loadRules("nine", {"double_mill=takes_two"});
  const Position position = whiteToMove(rules, "a7 d7 g1 g4", "b2 d2 f2 e5", 5, 5);
  for (const std::string text : {"g7xe5xd2", "G7xD2xE5", "g7 xe5 xd2", "3x9x20"}) {
    Game game(rules, position);
    playMoves(game, text);
    EXPECT_EQ(moveNames(rules.board, game.moves()), "g7xe5xd2");
  }
  const auto whyNot = [&](const std::string& text) {
    return whyIllegal(Game(rules, position), parseMove(rules.board, text));
  };
  EXPECT_THAT(whyNot("g7xe5"), HasSubstr("must take two men, as in g7xe5xb2"));
  EXPECT_THAT(whyNot("g7xb2xd2"), HasSubstr("b2 is in a mill"));
  EXPECT_THAT(whyNot("g7xe5xe5"), HasSubstr("Black has no man on e5"));
  EXPECT_THAT(whyIllegal(Game(loadRules("nine"), position), parseMove(rules.board, "g7xe5xd2")),
              HasSubstr("takes_two"));
}

TEST(FamilyRules, AFenOwesOneCaptureOfADoubleMillOrBoth) {
  const Rules rules = loadRules("nine", {"double_mill=takes_two"});
  for (const auto& [begun, owed] : std::map<std::string, std::string>{
           {"g7", "xe5xb2 xe5xd2 xe5xf2"}, {"g7xe5", "xb2 xd2 xf2"}}) {
    Situation played{.game = Game(rules, whiteToMove(rules, "a7 d7 g1 g4", "b2 d2 f2 e5", 4, 4))};
    playMoves(played, begun);
    for (Situation situation : {played, parseFen(rules, fenOf(played))}) {
      EXPECT_EQ(moveNames(rules.board, situation.turn().rests(situation.game.legalMoves())), owed);
      playMoves(situation, owed.substr(0, owed.find(' ')));
      EXPECT_EQ(pointNames(rules.board, situation.game.position().mover), "d2 f2");
    }
  }
}

TEST(FamilyRules, TheSecondManOfADoubleMillIsWrittenAsHeWasTaken) {
  const Rules rules = loadRules("nine", {"double_mill=takes_two"});
  Situation played{.game = Game(rules, whiteToMove(rules, "a7 d7 g1 g4", "b2 d2 e5 c4", 4, 4))};
  playMoves(played, "g7xe5");
  for (const std::string man : {"xb2", "xc4", "xd2"}) {
    Situation situation = parseFen(rules, fenOf(played));
    playMoves(situation, man);
    EXPECT_EQ(moveNames(rules.board, writtenMoves(situation)), man);
  }
}

TEST(FamilyRules, AMillThatFindsOnlySafeMenTakesNothing) {
  const Rules rules = loadRules("nine", {"mills_protect=always"});
  EXPECT_EQ(movesTo(rules, whiteToMove(rules, "a7 d7 g4 c3", "b2 d2 f2"), "g7"), "d7-g7 g4-g7");
}

TEST(FamilyRules, ASideFliesWithThreeMenInAll) {
  const Rules rules = loadRules("lasker");
  EXPECT_EQ(movesTo(rules, whiteToMove(rules, "a1 b2", "c3 c5 e3", 1), "g7"), "a1-g7 b2-g7 g7");
  EXPECT_EQ(movesTo(rules, whiteToMove(rules, "a1 b2 d2", "c3 c5 e3", 1), "g7"), "g7");
}

TEST(FamilyRules, AManHopsOverEitherColourAlongALineAlone) {
  const Rules rules = loadRules("three-no-ban", {"moving=hop"});
  const Position position = whiteToMove(rules, "a1 b1 b3", "a2 b2 a3");
  EXPECT_EQ(movesTo(rules, position, "c1"), "a1-c1 b1-c1");
  EXPECT_EQ(movesTo(rules, position, "c3"), "a1-c3 b3-c3");
  const auto ring = [](const std::string& line, const std::string& moving) {
    return parseRules("men=2\nline='wins'\nmoving='" + moving + "'\nboard={lines=['" + line +
                          "'], links=['a1 b1', 'b1 c1', 'a1 c1']}",
                      "");
  };
  EXPECT_NE(fingerprint(ring("a1 b1 c1", "hop")), fingerprint(ring("b1 a1 c1", "hop")));
  EXPECT_EQ(ring("a1 b1 c1", "hop").board.symmetries().size(), 2);
  EXPECT_EQ(ring("a1 b1 c1", "slide").board.symmetries().size(), 6);
}

TEST(FamilyRules, APassIsAQuietPlyAndTwoBlockedSidesDraw) {
  const Rules rules = loadRules("achi", {"blocked=passes"});
  Game game = gameAfter(rules, "a1 b1 c1 b2 a2 a3 c2 c3");
  EXPECT_EQ(moveNames(rules.board, game.legalMoves()), "pass");
  playMoves(game, "Pass");
  EXPECT_EQ(game.quietPlies(), 1);
  EXPECT_EQ(whyIllegal(game, Move::pass()), "Black has a move");
  const Rules apart = parseRules(
      "men=1\nline='wins'\nblocked='passes'\nno_placing_on='a1 b1 c1'\nboard.lines=['a1 b1 c1']",
      "");
  EXPECT_EQ(endingText(apart, Position::start(apart), *Game(apart).ending()),
            "Draw: neither side can move");
  EXPECT_EQ(whyIllegal(Game(loadRules("achi")), Move::pass()), "nobody passes in this game");
}

TEST(FamilyRules, TheBanBindsWhiteWheneverTheStartStands) {
  const Rules rules = loadRules("shisima", {"first_man_not_on=b2"});
  for (const std::string moves : {"", "a1-a2 c3-c2 a2-a1 c2-c3"}) {
    EXPECT_EQ(movesTo(rules, gameAfter(rules, moves).position(), "b2"), "");
  }
  EXPECT_EQ(movesTo(rules, gameAfter(rules, "a1-a2 c3-c2").position(), "b2"), "a2-b2 b1-b2 c1-b2");
}

TEST(FamilyRules, AStartThatCannotBeSetUpIsRefusedAtItsKey) {
  const std::map<std::vector<std::string>, std::string> causes = {
      {{"white_starts_on=a1", "black_starts_on=a1"}, "black_starts_on=a1: two men start on a1"},
      {{"white_starts_on=a1,A1"}, "two men start on a1"},
      {{"black_starts_on=a1,a2,b1,b3"}, "Black starts on 4 points, and has 3 men"},
      {{"white_starts_on=a1,b1,c1"}, "White has won at the start"},
      {{"no_placing_on=a1,a2,a3,b1,b3,c1,c2,c3"}, "White has no move"},
      {{"line=captures", "black_men=2"}, "black_men=2: where a line captures"},
      {{"no_placing_on=d4"}, "the board has no point 'd4'"},
      {{"mills_protect=sometimes"}, "false, true, always or above_three"}};
  for (const auto& entry : causes) {
    EXPECT_THAT(errorOf([&] { loadRules("three", entry.first); }), HasSubstr(entry.second));
  }
}

TEST(FamilyRules, ADefaultOrARuleWithNothingToActOnKeepsTheFingerprint) {
  EXPECT_EQ(fingerprint(loadRules("nine", {"black_men=9", "full_board=loses", "place_or_move=no",
                                           "double_mill=takes_one", "starting_lines_count="})),
            fingerprint(loadRules("nine")));
  EXPECT_EQ(fingerprint(loadRules("three", {"double_mill=takes_two", "mills_protect=always"})),
            fingerprint(loadRules("three")));
}

TEST(FamilyRules, PointsKeepTheirNamesOnAnotherBoard) {
  const Rules rules = loadRules("shisima", {"board=picaria", "starting_lines_count=false"});
  EXPECT_EQ(pointNames(rules.board, rules.blackStartsOn), "a3 b3 c3");
  EXPECT_THAT(errorOf([] { loadRules("shisima", {"board=six"}); }), HasSubstr("no point 'b1'"));
}

TEST(FamilyRules, ASetUpAsksForWhatTheHandsNoLongerTell) {
  const Rules lasker = loadRules("lasker");
  const morris::Setup men = {parsePoints(lasker.board, "a1"), parsePoints(lasker.board, "g7")};
  EXPECT_THAT(errorOf([&] { Setups(lasker).complete(men); }), HasSubstr("add to_move"));
  EXPECT_EQ(Setups(loadRules("six", {"black_men=4"})).complete({}).toMove, Colour::white);
}

}  // namespace
}  // namespace morris::test
