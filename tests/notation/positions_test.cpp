#include <sstream>

#include "game/names.h"
#include "notation/batch.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/record_reader.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::ElementsAre;

std::string sample(const std::string& name) {
  return readFile(sourcePath("tests/samples/" + name));
}

std::string menOf(const Rules& rules, const Position& position) {
  return pointNames(rules.board, position.men(Colour::white)) + "/" +
         pointNames(rules.board, position.men(Colour::black));
}

/// For each game, its moves or its fault.
std::vector<std::string> gamesIn(const std::string& text, const std::string& name = "nine") {
  const Rules rules = loadRules(name);
  std::istringstream stream(text);
  LineReader lines(stream, "games");
  RecordReader reader(lines);
  std::vector<std::string> games;
  while (const auto record = reader.next()) {
    try {
      games.push_back(moveNames(rules.board, replay(rules, *record, lines).situation.game.moves()));
    } catch (const InputError& error) {
      games.emplace_back(error.what());
    }
  }
  return games;
}

/// For each row, its men or its fault.
std::vector<std::string> menIn(const std::string& text) {
  const Rules rules = loadRules("three");
  std::istringstream stream(text);
  LineReader lines(stream, "rows");
  BatchReader reader(rules, lines);
  std::vector<std::string> rows;
  while (const auto row = reader.next())
    rows.push_back(row->situation ? menOf(rules, row->situation->game.position()) : row->problem);
  return rows;
}

TEST(MoveText, ReadsTheUsualSpellings) {
  const Rules rules = loadRules("nine");
  for (const char* text : {"f2-f4xd5", "F2-F4XD5", "f2f4xd5", "f2–f4×d5", "f2-f4:d5",
                           "f2 - f4 x d5", "f2-f4 xd5", "12.f2-f4xd5!?"}) {
    EXPECT_EQ(moveName(rules.board, parseMove(rules.board, text)), "f2-f4xd5") << text;
  }
  for (const char* text :
       {"1. a7 b6 2. d7 d6 3. g7 xb6 1-0", "A7,B6;D7\tD6\r\ng7:b6 # a mill",
        "1) a7 1... b6 2 d7 d6 3.g7x b6", "1 4 2 5 3x4", "# a game\ra7 b6 d7 d6 g7xb6\r"}) {
    EXPECT_EQ(moveNames(rules.board, gameAfter(rules, text).moves()), "a7 b6 d7 d6 g7xb6") << text;
  }
  EXPECT_EQ(pointNames(rules.board, parsePoints(rules.board, " G7; a1b2,")), "a1 b2 g7");
}

TEST(MoveText, SaysWhyAMoveIsIllegal) {
  const auto fault = [](const std::string& name, const std::string& moves) {
    return errorOf([&] { gameAfter(loadRules(name), moves); });
  };
  EXPECT_EQ(fault("three", "b2"),
            "move 1, 'b2' by White, is illegal: the first man may not go on b2. The legal moves "
            "are a1 a2 a3 b1 b3 c1 c2 c3");
  const std::string placed = "a1 b2 c2 a2 b3 c1 ";
  for (const auto& [moves, reason] : std::map<std::string, std::string>{
           {"a1 a1", "move 2, 'a1' by Black, is illegal: a1 is occupied"},
           {"a1 d4", "no point 'd4'"},
           {"a1 hello", "not written as a move"},
           {"a1 b2 a1-a2", "White has 2 men still to place"},
           {"a1 b2xa1", "nothing is captured"},
           {placed + "c3", "no man left to place"},
           {placed + "b2-b1", "White has no man on b2"},
           {placed + "a1-c3", "a1 is not joined to c3"},
           {"a1 a2 b1 b2 c1 c2", "the game is over (White wins with the line a1 b1 c1)"}}) {
    EXPECT_THAT(fault("three", moves), HasSubstr(reason));
  }
  EXPECT_THAT(fault("nine", "a7 b6 d7 d6 g7"), HasSubstr("must take a man"));
  EXPECT_THAT(fault("nine", "a7 b6 d7xb6"), HasSubstr("closes no mill"));
  EXPECT_THAT(fault("nine", "a7 b6 a1 d6 d1 f6xa1 a1 c3 g1xb6"), HasSubstr("b6 is in a mill"));
}

TEST(Setup, InfersWhatItCanAndRefusesWhatIsImpossible) {
  const auto outcome = [](const std::string& name, const std::string& white,
                          const std::string& black, morris::Setup setup = {}) {
    const Rules rules = loadRules(name);
    try {
      setup.white = parsePoints(rules.board, white);
      setup.black = parsePoints(rules.board, black);
      const Position position = Setups(rules).complete(setup);
      return std::string(colourName(position.toMove)) + std::to_string(position.moverHand);
    } catch (const InputError& error) {
      return std::string(error.what());
    }
  };
  EXPECT_EQ(outcome("three", "b2", ""), "black3");
  EXPECT_EQ(outcome("three", "a1 b1 c1", "a2 b2 c3"), "black0");
  EXPECT_EQ(outcome("alquerque", "a1 b3 c2", "a2 b2 c1"), "white0");
  EXPECT_EQ(outcome("nine", "a1 d1", "a7 d7 g7", {.whiteHand = 0}), "white0");
  EXPECT_EQ(outcome("three", "a1 b3 c2", "a2 b2 c1"),
            "more than one position has these men; add to_move");
  EXPECT_THAT(outcome("nine", "a1 d2 e4", "b6 c3 f4"), HasSubstr("add white_in_hand"));
  EXPECT_EQ(outcome("three", "a1", "a1"), "two men stand on a1");
  EXPECT_THAT(outcome("three", "a1 a2 b1 b3", ""), HasSubstr("White has too many men"));
  EXPECT_THAT(outcome("nine", "a1", "", {.whiteHand = 9}), HasSubstr("White has too many men"));
  EXPECT_THAT(outcome("nine", "a1", "", {.blackHand = -1}),
              HasSubstr("Black cannot have -1 men in hand"));
  EXPECT_THAT(outcome("three", "a1 b1", ""), HasSubstr("cannot arise"));
  EXPECT_THAT(outcome("three", "a1 b1 c1", "a2 b2 c3", {.toMove = Colour::white}),
              HasSubstr("has a winning line already"));
}

TEST(Fen, ReadsOldAndNewAndWritesThemBack) {
  const Rules rules = loadRules("nine");
  const std::string early = "********/O*@*O***/******** b p p 2 7 1 8";
  EXPECT_EQ(fenOf({.game = gameAfter(rules, "d6 f4 d2")}), early + " 0 0 0 0 0 0 0 0 2");
  for (const char* tail : {"", " 0 0 2", " 0 0 0 2", " 0 0 0 0 0 0 0 0 2"}) {
    EXPECT_EQ(parseFen(rules, early + tail).shown(), gameAfter(rules, "d6 f4 d2").position());
  }
  const Situation late =
      parseFen(rules, "**O**@**/**@*O**@/*O***O** b m s 4 0 3 0 0 0 -1 -1 -1 -1 0 6 31 ids:nodes");
  EXPECT_EQ(menOf(rules, late.shown()), "a1 d2 e4 g7/b6 c3 f4");
  EXPECT_EQ(late.game.quietPlies(), 6);
}

TEST(Fen, ACaptureOwedSurvivesSavingAndLoading) {
  const Rules rules = loadRules("nine");
  const std::string placing = "********/****@*@*/OO*****O w p r 3 6 2 7 1 0 0 0 0 0 0 0 3";
  Situation situation = parseFen(rules, placing);
  EXPECT_EQ(fenOf(situation), placing);
  EXPECT_THAT(errorOf([&] { playMoves(situation, "a1"); }),
              HasSubstr("owes a capture. The legal moves are xb4 xd2"));
  playMoves(situation, "xd2");
  EXPECT_EQ(situation.shown(), gameAfter(rules, "a7 b4 d7 d2 g7xd2").position());
  const std::string moving = "@*******/**@*@*@*/OO*O***O w m r 4 0 4 0 1 0 0 0 0 0 0 0 10";
  EXPECT_EQ(fenOf(parseFen(rules, moving)), moving);
}

TEST(Fen, NamesTheFieldAtFault) {
  const Rules rules = loadRules("nine");
  for (const auto& [fen, reason] : std::map<std::string, std::string>{
           {"********/O*@*O***/******** b p p 2 7", "at least 8 fields"},
           {"********/O*@*O***/******* b p p 2 7 1 8", "three rings of eight"},
           {"********/O*@*O***/******** b p p 3 7 1 8",
            "field 5 counts 3 men on the board, and the rings show 2"},
           {"********/O*@*O***/******** b p p 2 -1 1 8", "field 6 must be a count"},
           {"********/O*@*O***/******** b p p 2 8 1 8", "too many men"},
           {"X*******/O*@*O***/******** b p p 2 7 1 8", "d5 is marked"},
           {"********/O*@*O***/******** w p r 2 7 1 8", "owes a capture but has no mill"}}) {
    EXPECT_THAT(errorOf([&] { parseFen(rules, fen); }), HasSubstr(reason));
  }
}

TEST(GameRecord, ReadsSanmillAndPlayOk) {
  const std::string first = "a7 b6 d7 d6 g7xb6 b6 a1 f6xa1 d1";
  EXPECT_THAT(gamesIn(sample("sanmill.pgn")), ElementsAre(first, testing::EndsWith("xd2 d2 a1")));
  EXPECT_THAT(gamesIn(sample("playok.pgn")),
              ElementsAre(first, "d6 f4 d2 b4 g4 d7 a4 d1 d5 d3 e4 f6 f2 b2 b6 g7 a7 c3 d5-c5"));
}

TEST(GameRecord, TellsPlainGamesApart) {
  for (const char* text :
       {"a1 b2\nc3\n\n\nb1 b2", "1. a1 b2\n\n2. c3\n1. b1 b2\n", "a1 b2 c3 * b1 b2 1-0",
        "\ufeffClub night, round 2\r\n=====\r\n\r\nA1; B2; C3\r\n\r\nGame 2\r\nb1,b2\r\n"}) {
    EXPECT_THAT(gamesIn(text, "three"), ElementsAre("a1 b2 c3", "b1 b2")) << text;
  }
}

TEST(GameRecord, ABadGameCostsOnlyItself) {
  const std::string next = "\n[Round \"2\"]\n1. b1 b2";
  EXPECT_THAT(
      gamesIn("[Round \"1\"]\n1. a1 b2\n2. a1 c3" + next, "three"),
      ElementsAre(testing::StartsWith("games:3: move 2, 'a1' by White, is illegal"), "b1 b2"));
  EXPECT_THAT(gamesIn("1. a1 {open\nb2" + next, "three"),
              ElementsAre("games:1: a comment is not closed", "b1 b2"));
  EXPECT_THAT(gamesIn("1. a1 " + std::string(100'000, '(') + next, "three"),
              ElementsAre("games:1: a variation is not closed", "b1 b2"));
}

TEST(Batch, ReadsTablesAsPeopleSaveThem) {
  for (const char* text :
       {"white,black,white_in_hand,black_in_hand,to_move\nb1,,2,3,black\na1 b2,c3,1,2,black",
        "\ufeffMy positions;\r\n\r\nBLACK; White \r\n;B1\r\n;\r\nc3;a1,b2\r\n",
        "To Move;Note;black;white\nBlack;é;;b1\nb;;c3;a1 b2\n",
        "Note;white;black\r\n\"two\r\nlines\";b1;\r\n;a1 b2;c3",
        "white\tblack\twhite in hand\r b1 \t\t2.0\r\r\"a1, b2\"\tc3\t1\r",
        "b1,,2,3,black\na1 b2,c3,1,2,black\n", "white,black\nb1,\n\"a1\nb2\",c3\n"}) {
    EXPECT_THAT(menIn(text), ElementsAre("b1/", "a1 b2/c3")) << text;
  }
}

TEST(Batch, ABadRowKeepsItsPlace) {
  EXPECT_THAT(menIn("white,black,note\nz9,,\n\"a1,,\nb1,,\"open\nc1,,\na1,b2,c3,x\nc3,,\"ok\""),
              ElementsAre("rows:2: the board has no point 'z9'", "rows:3: a quote is not closed",
                          "rows:4: a quote is not closed", "c1/",
                          HasSubstr("rows:6: the row has 4 cells"), "c3/"));
}

TEST(Batch, RefusesWhatIsAmbiguousOrPastTheLimits) {
  EXPECT_THAT(errorOf([] { menIn("white,black,White\n"); }),
              HasSubstr("rows:1: two columns are called white"));
  EXPECT_THAT(errorOf([] { menIn("one,two\n1,2\n"); }), HasSubstr("rows:1: no header"));
  EXPECT_THAT(errorOf([] { menIn(std::string(maxLineBytes + 1, 'a')); }),
              HasSubstr("longer than the limit"));
}

}  // namespace
}  // namespace morris::test
