// Positions and moves as other programs and people write them.

#include <sstream>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/batch.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/playing.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Rules& nine() {
  static const Rules rules = loadRules("nine");
  return rules;
}

Situation after(const Rules& rules, const std::string& moves) {
  return GivenPosition{.moves = moves}.situation(rules);
}

std::vector<BatchRow> rowsIn(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "rows");
  BatchReader reader(nine(), lines);
  std::vector<BatchRow> rows;
  while (auto row = reader.next()) rows.push_back(std::move(*row));
  return rows;
}

std::string mfen(const std::string& fields) { return "MFEN/1.0 mill24-state-v1 " + fields; }

TEST(MoveNumbers, SayThatBlackBegan) {
  for (const char* moves : {"1... c3 2. g7", "1...c3 g7", "1. ... c3 2. g7", "1… c3 2.g7"}) {
    const Situation situation = after(nine(), moves);
    EXPECT_EQ(joined(positionCells(nine().board, situation.shown()), ","), "g7,c3,8,8,black")
        << moves;
    EXPECT_THAT(situation.remarks, IsEmpty());
  }
  for (const Rules& rules : {loadRules("three"), loadRules("tant-fant")})
    EXPECT_THAT(errorOf([&] { after(rules, "1... a1"); }), HasSubstr("need White to begin"));
}

TEST(MoveNumbers, AreNeverAtOddsWithTheTurnInSilence) {
  const std::string clash = "move 3, 'g7', is numbered as Black's, but White is to move";
  EXPECT_EQ(errorOf([] { after(nine(), "1. a1 c3 2... g7"); }), clash);
  EXPECT_EQ(errorOf([] { gameAfter(nine(), "1. a1 c3 2... g7"); }), clash);
  EXPECT_THAT(after(nine(), "1. a1 2. c3 3. g7 4. d2").remarks,
              ElementsAre(HasSubstr("move 2, 'c3', is numbered as White's")));
}

TEST(Setup, MayBeOfAGameThatBlackBegan) {
  const Rules rules = loadRules("three");
  morris::Setup setup = {.black = parsePoints(rules.board, "a1")};
  EXPECT_THAT(errorOf([&] { Setups(rules).complete(setup); }),
              HasSubstr("if Black began, add to_move"));
  setup.toMove = Colour::white;
  EXPECT_EQ(joined(positionCells(rules.board, Setups(rules).complete(setup)), ","),
            ",a1,3,2,white");
  // The ban on the centre would not hold for Black.
  EXPECT_THAT(errorOf([&] { Setups(rules).complete({.toMove = Colour::black}); }),
              HasSubstr("cannot arise"));
}

TEST(MoveText, TakesASlashBeforeACapture) {
  for (const char* text : {"a1-a4/xd5", "A1-A4/XD5", "a1-a4 /xd5", "a1-a4-/xd5"})
    EXPECT_EQ(moveName(nine().board, parseMove(nine().board, text)), "a1-a4xd5") << text;
}

TEST(MoveText, SaysHowItTookNumbers) {
  const std::string numbering = "in reading order from 1 (a7) to 24 (g1)";
  EXPECT_THAT(after(nine(), "3 22").remarks, ElementsAre(HasSubstr(numbering)));
  EXPECT_THAT(errorOf([] { after(nine(), "0 22"); }), HasSubstr(numbering));
  const std::vector<BatchRow> rows = rowsIn("moves\n3 22\n4 5\n");
  EXPECT_THAT(rows.at(0).remarks, ElementsAre(HasSubstr(numbering)));
  EXPECT_THAT(rows.at(1).remarks, IsEmpty());
}

TEST(MoveText, MayLeaveOutAPass) {
  const Rules rules = loadRules("achi", {"blocked=passes"});
  GivenPosition given = {.moves = "1... b2-a2",
                         .white = "c1 c3 b1 b3",
                         .black = "c2 b2 a1 a3",
                         .isPlaced = true,
                         .toMove = "white"};
  Situation situation = given.situation(rules);
  EXPECT_EQ(moveNames(rules.board, situation.game.moves()), "pass b2-a2");
  Game bare = situation.first().game;
  playMoves(bare, "b2-a2");
  EXPECT_EQ(bare.moves(), situation.game.moves());
}

TEST(Board, MayCountItsRowsFromZero) {
  const std::string start = "men = 3\nline = 'wins'\nboard.lines = ";
  const Rules rules = parseRules(start + "['a0 a1 a2', 'a0 b0 c0']", "mine");
  EXPECT_EQ(moveNames(rules.board, gameAfter(rules, "B0 a1").moves()), "b0 a1");
  EXPECT_THAT(errorOf([&] { parseRules(start + "['a00 a1 a2']", "mine"); }),
              HasSubstr("no name for a point"));
}

TEST(Fen, TheClockIsThatOfItsPositionWhereverTheMovesStand) {
  const std::string fen = "OO******/@*@*****/O*@***** b m s 3 0 3 0 0 0 0 0 0 0 0 7 17";
  for (const GivenPosition& given :
       {GivenPosition{.fen = fen + " moves g4-g1", .clock = 40},
        GivenPosition{.moves = "g4-g1", .fen = "position\u00a0fen " + fen, .clock = 40}}) {
    const Game game = given.situation(nine()).game;
    EXPECT_EQ(game.quietPlies(), 41);
    EXPECT_EQ(game.moves().size(), 1);
  }
}

TEST(Mfen, GivesWhatTheMovesDo) {
  for (const auto& [fields, moves] : std::map<std::string, std::string>{
           {"W......./...B..../.....W.. b p p 7,8 - 0 3 -", "a7 f4 d3"},
           {"....WWW./.B.B..../........ w p r 6,7 w:mill:b:b:1:000a00:b 0 5 -", "a1 d6 d1 f4 g1"},
           {"......../......../B....... w p p 9,8 - 0 1 -", "1... c5"}}) {
    EXPECT_EQ(parseFen(nine(), mfen(fields)).shown(), after(nine(), moves).shown()) << fields;
    EXPECT_EQ(parseFen(nine(), mfen(fields)).owesCapture(), moves.ends_with("g1"));
  }
  EXPECT_EQ(
      fenOf(parseFen(nine(), mfen("WW.W..../.B.B.B../........ b m m 0,0 - 9 41 - moves d6-d5"))),
      "@*******/**@*@***/O*O****O w m s 3 0 3 0 0 0 0 0 0 0 0 10 22");
  const std::string over = "WW....../.B.B.B../........ - o o 0,0 - 0 40 b:fewer-than-minimum";
  EXPECT_EQ(parseFen(nine(), mfen(over)).game.ending(), Ending::tooFewMen);
}

TEST(Mfen, RefusesWhatTheseRulesLack) {
  for (const auto& [text, reason] : std::map<std::string, std::string>{
           {mfen("W......./b......./........ b p p 8,8 - 0 3 -"), "b6 is marked (b)"},
           {mfen("WWW...../.B.B..../........ w p r 6,7 w:mill:h:b:1:-:b 0 5 -"), "obligation"},
           {mfen("W......./......../........ b p p 8 - 0 1 -"), "two counts"},
           {mfen("W......./......../........ b p p"), "bad MFEN: it needs 11 fields"},
           {"MFEN/2.0 mill24-state-v1 ......../......../........ w p p 9,9 - 0 0 -", "versions"}}) {
    EXPECT_THAT(errorOf([&] { parseFen(nine(), text); }), HasSubstr(reason));
  }
}

TEST(Fen, NamesMalomsFormat) {
  std::string text = "0,1,";
  for (int point = 2; point < 24; ++point) text += "-1,";
  text += "0,0,0,1,1,1,1,1,False,2,0,0,0,malom2";
  EXPECT_THAT(errorOf([&] { parseFen(nine(), text); }), HasSubstr("Malom's format"));
  EXPECT_THAT(rowsIn(text).at(0).problem, HasSubstr("Malom's format"));
}

TEST(Batch, MayBeAListOfFens) {
  const std::string interchange = mfen("W......./......../........ b p p 8,9 - 0 1 -");
  const std::vector<BatchRow> rows =
      rowsIn("# mine\n\"" + interchange + "\"\r\n\n# more\n" + fenOf(after(nine(), "a7")) +
             "\nposition startpos moves a7\n" + interchange + "\noops\n");
  ASSERT_EQ(rows.size(), 5);
  for (const BatchRow& row : std::span(rows).first(4))
    EXPECT_EQ(row.situation.value().shown(), after(nine(), "a7").shown());
  EXPECT_THAT(rows[4].problem, HasSubstr("rows:8: bad FEN"));
}

TEST(Batch, ReadsNumbersAsSpreadsheetsWriteThem) {
  const std::vector<BatchRow> rows = rowsIn(
      "white;black;white_in_hand;black_in_hand;to_move;clock\n"
      "a1 a4 b2;g1 g4 f2;0E+00;0.000;white;1,2E+01\n"
      "a1;;8.000;9e0;black;1.000\n"
      "a1;;8.5;9;black;\n");
  EXPECT_EQ(rows.at(0).situation.value().game.quietPlies(), 12);
  EXPECT_THAT(rows.at(1).remarks, ElementsAre(HasSubstr("such as '1.000'")));
  EXPECT_THAT(rows.at(2).problem, HasSubstr("white_in_hand must be a number of men"));
}

TEST(TextTable, AlignsByTheWidthOnATerminal) {
  EXPECT_EQ(alignColumns({{"红方", "1"}, {"blé", "2"}, {"\xff", "3"}}),
            "红方  1\nblé   2\n\xff     3\n");
}

}  // namespace
}  // namespace morris::test
