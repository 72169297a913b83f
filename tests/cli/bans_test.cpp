// A ban is part of a position, in whatever form that is given or written.

#include <fmt/format.h>

#include "game/names.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "support/json_output.h"

namespace morris::test {
namespace {

const std::string oblong = sourcePath("tests/reference/regional/no-return-oblong.toml").string();

Rules tournament() { return loadRules("morabaraba-tournament"); }

/// White is about to step from the mill on a4 to the one on b4.
Situation beforeTheStep(const Rules& rules) {
  return parseFen(rules, "***@****/**@*@O*O/***@*OOO w m s 5 0 4 0 0 0 0 0 0 0 0 0 20");
}

TEST(Ban, RefusesTheWayBackForOneTurnAndSaysWhy) {
  const Rules rules = tournament();
  Game game = beforeTheStep(rules).game;
  playMoves(game, "a4-b4xd2 g1-g4");
  EXPECT_THAT(errorOf([&] { playMoves(game, "b4-a4xe3"); }),
              HasSubstr("the man on b4 has just come from the mill on a4"));
  playMoves(game, "a1-d1 g4-g1");
  EXPECT_FALSE(game.position().hasBan());
}

TEST(Ban, EndsOnceItCanStopNoMove) {
  const Rules rules = loadRules(oblong);
  const auto bansAfter = [&](const std::string& white, const std::string& black,
                             const std::string& moves) {
    Game game(rules, Position::of(parsePoints(rules.board, white), parsePoints(rules.board, black),
                                  0, 0, Colour::white));
    playMoves(game, moves);
    return banName(rules.board, game.position().ban(Colour::white));
  };
  EXPECT_EQ(bansAfter("a1 b1 c1 c2 d2", "a2 a3 b3 d3", "b1-b2xd3"), "b2-b1");
  EXPECT_EQ(bansAfter("a1 b1 c1 c2 d2", "a2 a3 b3 d3", "b1-b2xd3 b3-c3"), "b2-b1");
  EXPECT_EQ(bansAfter("a1 b1 c1 c2 d2", "a3 b3 d3 d1 a2", "b1-b2xa2 d3-c3xa1"), "");
  EXPECT_EQ(bansAfter("a1 b1 c1 c2 d2", "a2 a3 b3 d3", "b1-b2xd3 b3-c3 a1-b1"), "");
}

TEST(Ban, GoesThroughAFenInBothNumberings) {
  const Rules rules = tournament();
  Situation situation = beforeTheStep(rules);
  playMoves(situation, "a4-b4");
  EXPECT_THAT(fenOf(situation), HasSubstr(" 1 0 30 22 0 0 0 "));
  Situation owing = parseFen(rules, fenOf(situation));
  for (Situation* each : {&situation, &owing}) playMoves(*each, "xd2 g1-g4");
  EXPECT_EQ(owing.game.position(), situation.game.position());
  const std::string fen = fenOf(situation);
  EXPECT_EQ(parseFen(rules, fen).game.position(), situation.game.position());
  const std::string start = fen.substr(0, fen.find(" 30 22"));
  EXPECT_EQ(parseFen(rules, start + " 22 14 -1 -1 0 1 21 ids:nodes").game.position(),
            situation.game.position());
  EXPECT_FALSE(parseFen(rules, start + " 8 9 0 0 0 1 21").game.position().hasBan());
  EXPECT_FALSE(parseFen(loadRules("morabaraba"), fen).game.position().hasBan());
  EXPECT_THAT(errorOf([&] { parseFen(rules, start + " 3 22 0 0 0 1 21"); }),
              HasSubstr("field 11 must be a point from 8 to 31"));
}

TEST(Ban, IsCarriedBySetUpsBatchesAndSavedGames) {
  const std::string men = "--white a1,b2,c1,c2,d2 --black a2,a3,c3 --placed --to-move white";
  const auto barred = jsonOf(fmt::format("best {} {} --white-barred b2-b1", oblong, men));
  EXPECT_EQ(barred["white_barred"], "b2-b1");
  EXPECT_THAT(barred["moves"].dump(), testing::Not(HasSubstr("b2-b1")));
  EXPECT_THAT(jsonOf(fmt::format("best {} {}", oblong, men))["best"].dump(), HasSubstr("b2-b1"));
  EXPECT_THAT(outputOf(fmt::format("morris best {} {} --white-barred b2-b1", oblong, men)),
              HasSubstr("White may not play b2-b1."));

  const auto wanted = referenceRows("regional/no-return-oblong.csv");
  const auto rows = parseRows(
      outputOf(fmt::format("morris best {} --batch {}", oblong,
                           sourcePath("tests/reference/regional/no-return-oblong.csv").string())));
  ASSERT_EQ(rows.size(), wanted.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const auto& [column, cell] : wanted[index])
      ASSERT_EQ(rows[index].at(column), cell) << index;
  }

  const Result resumed = inFolder(fmt::format(
      R"sh(echo quit | morris play {0} {1} --white-barred b2-b1 --save game.txt >/dev/null
morris best {0} --moves "$(cat game.txt)" --format csv)sh",
      oblong, men));
  EXPECT_THAT(resumed.out, HasSubstr("white,b2-b1,,")) << resumed.err;
}

TEST(Ban, ThatCannotBeIsRefused) {
  for (const auto& [options, cause] : std::map<std::string, std::string>{
           {"--white-barred a1-b1",
            "White cannot be barred from a1-b1: that is not a step from mill to mill"},
           {"--black-barred a2", "a side is barred from a step"},
           {"--white-barred b2-b1 --set mill_to_mill=free",
            R"(only mill_to_mill = "no_return" bars)"}}) {
    const Result result = runShell(fmt::format(
        "morris best {} --white a1,b2,c1,c2,d2 --black a2,a3,c3 --placed --to-move white {}",
        oblong, options));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST(Ban, HasItsPlaceInExportsAndChecks) {
  const std::string game =
      "achi --set line=captures --set men=5 --set mill_to_mill=no_return --set endgame_limit=6";
  const std::string output = outputOf(fmt::format(R"sh(morris check {0}; morris stats {0} >/dev/null
morris export graph {0} -o edges.csv --nodes nodes.csv; morris export graph {0} -o graph.graphml
morris export table {0} -o table.sqlite; morris export outcomes {0} -o game.outcomes
morris check {0} --outcomes game.outcomes
echo "barred: $(grep -c ',..-..,' nodes.csv) $(grep -c '<data key="[a-z]*_barred">..-..<' graph.graphml)")sh",
                                                  game));
  EXPECT_THAT(output, testing::ContainsRegex(
                          "In [1-9][0-9,]* of them a side has a step from mill to mill"));
  EXPECT_THAT(output, HasSubstr("agree with the database"));
  const GameGraph graph(loadRules("achi", {"line=captures", "men=5", "mill_to_mill=no_return"}));
  int barred = 0;
  for (GameGraph::Node node = 0; node < graph.size(); ++node)
    barred += graph.position(node).hasBan() ? 1 : 0;
  EXPECT_GT(barred, 0);
  EXPECT_THAT(output, HasSubstr(fmt::format("barred: {0} {0}\n", barred)));
}

TEST(Ban, IsDrawnAsADottedArrow) {
  const auto dottedIn = [](const std::string& ban) {
    return std::stoi(outputOf(fmt::format(
        "morris best {} --white a1,b2,c1,c2,d2 --black a2,a3,c3 --placed --to-move white {} --bare "
        "--format svg | grep -o stroke-dasharray | wc -l",
        oblong, ban)));
  };
  EXPECT_EQ(dottedIn("--white-barred b2-b1"), dottedIn("") + 1);
}

TEST(EndgameLimit, DrawsOnlyOnceASideHasThreeMen) {
  const Rules rules = loadRules("five", {"move_limit=", "endgame_limit=2"});
  const auto endingAfter = [&](const std::string& black) {
    Game game(rules, Position::of(parsePoints(rules.board, "a1 c2 e5 b4"),
                                  parsePoints(rules.board, black), 0, 0, Colour::white));
    playMoves(game, "a1-c1 a5-a3");
    return game.ending();
  };
  EXPECT_EQ(endingAfter("a5 d3 e1"), Ending::moveLimit);
  EXPECT_EQ(endingAfter("a5 d3 e1 d4"), std::nullopt);
}

TEST(Tournament, IsListedFirstAndSharesItsDatabaseWithOtherLimits) {
  const std::string list = outputOf("morris rules");
  EXPECT_LT(list.find("morabaraba-tournament"), list.find("morabaraba "));
  const Rules sanmills = loadRules("morabaraba-tournament", {"endgame_limit=10"});
  EXPECT_EQ(tableFingerprint(sanmills), tableFingerprint(tournament()));
  EXPECT_NE(limitTablesOf(sanmills).fingerprint(), limitTablesOf(tournament()).fingerprint());
  EXPECT_THAT(errorOf([] { gameAfter(tournament(), "R1"); }),
              HasSubstr("E1 to E8, A1 to A8 and R1 to R8"));
}

}  // namespace
}  // namespace morris::test
