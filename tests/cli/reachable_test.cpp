#include <nlohmann/json.hpp>

#include "base/text.h"
#include "game/names.h"
#include "solve/reach.h"
#include "support/json_output.h"

namespace morris::test {
namespace {

using Json = nlohmann::json;

/// Just too large to list, and so solved and counted by sectors.
const std::string unlisted = "five --set men=4";

TEST(Reachable, StatsSayWhatTheyCount) {
  const Json reached = jsonOf("stats five --reachable");
  EXPECT_EQ(reached["covers"], "reachable");
  EXPECT_EQ(reached["positions"], 17'844'721);
  EXPECT_EQ(reached["farthest"], 24);
  const Json folded = jsonOf("stats five --reachable --fold");
  EXPECT_EQ(folded["covers"], "classes");
  EXPECT_EQ(folded["positions"], 1'120'745);
  EXPECT_THAT(outputOf("morris stats five"),
              HasSubstr("15,835,573 arrangements of the men, whether play reaches them or not.\n"
                        "Exchanging the colours makes no other."));
  EXPECT_EQ(jsonOf("stats tic-tac-toe --reachable")["farthest"], 9);
}

TEST(Reachable, TheCommandsUnderTheStatsLeadToTheirPositions) {
  const std::string text = outputOf("morris stats --reachable " + unlisted);
  const std::size_t start = text.find("morris path") + std::string("morris ").size();
  const Json path = jsonOf(text.substr(start, text.find('\n', start) - start));
  EXPECT_EQ(path["moves"].size(), jsonOf("stats --reachable " + unlisted)["farthest"]);
  EXPECT_EQ(path["shortest"], true);
}

TEST(Path, GivesAShortestGameThatBestCanFollow) {
  const std::string position = "--white a3,c4,e1 --black b2,b3,c5,e3 --placed --to-move black";
  const Json path = jsonOf("path five " + position);
  ASSERT_EQ(path["moves"].size(), 15);
  const Json replayed =
      jsonOf("best five --moves '" + joined(path["moves"].get<std::vector<std::string>>()) + "'");
  for (const char* member : {"white", "black", "to_move"})
    EXPECT_EQ(replayed[member], path[member]);
  EXPECT_EQ(jsonOf("path three")["moves"], Json::array());
  EXPECT_EQ(jsonOf("path three --moves 'a1 a2 c1 c2 b3 b2'")["moves"].size(), 6);
}

TEST(Path, SaysWhenNoGameLeadsThere) {
  const Result banned = runShell("morris path three --white b2 --format json");
  EXPECT_EQ(banned.status, 1);
  EXPECT_EQ(Json::parse(banned.out).at("moves"), nullptr);
  const Result twin = runShell("morris path three-no-ban --black b2 --to-move white");
  EXPECT_EQ(twin.status, 1);
  EXPECT_THAT(twin.out,
              HasSubstr("No game leads there, though one does if the colours are exchanged."));
}

TEST(Path, InALargeGameNamesTheCommandThatItNeeds) {
  const Result result = runShell("morris path nine --moves 'd6 f4'");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("`morris stats nine --reachable`"));
}

TEST(Reachable, ATableHasAsManyRowsAsStatsCount) {
  const std::string lopsided = unlisted + " --set first_man_not_on=a1";
  for (const std::string& game : {unlisted, lopsided, std::string("achi --set line=captures")}) {
    const Json counts = jsonOf("stats --reachable --fold " + game);
    const std::string losses = outputOf(
        "morris export table --reachable --fold --values-only --value loss --set move_limit=none " +
        game);
    EXPECT_EQ(occurrences(losses, "\n") - 1, counts["by_value"][2]["positions"]) << game;
  }
}

TEST(Reachable, ATableHasThePositionsWithABanThatStatsCount) {
  const std::string game = " five --set mill_to_mill=no_return --reachable --fold ";
  const auto sectors = parseRows(outputOf("morris stats" + game + "--by sector --format csv"));
  const Row counted = *std::ranges::find_if(sectors, [](const Row& row) {
    return row.at("mover") + row.at("waiting") + row.at("mover_in_hand") == "350";
  });
  const auto rows = parseRows(outputOf("morris export table" + game +
                                       "--sector 3,5 --value loss --values-only "
                                       "--set move_limit=none"));
  EXPECT_EQ(std::to_string(rows.size()), counted.at("losses"));
  EXPECT_TRUE(
      std::ranges::any_of(rows, [](const Row& row) { return !row.at("white_barred").empty(); }));
}

TEST(Reachable, ASampleHasBothColoursAndOnlyWhatPlayReaches) {
  const Rules rules = loadRules("five");
  const auto reach = measureReach(rules);
  std::set<Colour> sides;
  const auto rows =
      parseRows(outputOf("morris export table five --reachable --sector 5,5 --sample 300"));
  EXPECT_EQ(rows.size(), 300);
  for (const Row& row : rows) EXPECT_TRUE(reach->contains(positionIn(rules, row)));
  for (const Row& row :
       parseRows(outputOf("morris export table five --reachable --sector 3,3 --sample 30")))
    sides.insert(positionIn(rules, row).toMove);
  EXPECT_EQ(sides.size(), 2);
  EXPECT_EQ(jsonOf("export table five --reachable --limit 1")["covers"], "reachable");
}

TEST(CountClaim, WaitsForTheCountAndThenGivesBothFigures) {
  const Result result =
      inFolder(R"(export MORRIS_DB=$PWD/db
    morris verify mine.toml; morris stats five --set men=4 --reachable >/dev/null
    morris verify mine.toml --format markdown)",
               {{"mine.toml",
                 "[[claim]]\nid='a'\ntext='So.'\nkind='count'\nrules='five'\nset={men=4}\nequals='"
                 "4,111,150'\n"
                 "[[claim]]\nid='b'\ntext='So?'\nkind='count'\nrules='three'\n"}});
  EXPECT_THAT(result.out,
              HasSubstr("counted first:\n  morris stats five --set men=4 --reachable\n"));
  EXPECT_THAT(result.out, HasSubstr("| five men=4 | reachable positions | 4,111,151 | 4,111,150 | "
                                    "the published count is 1 fewer |"));
  EXPECT_THAT(result.out, HasSubstr("Play reaches 5,381 positions, or 741 up to symmetry"));
  EXPECT_THAT(result.out, HasSubstr("wins in 9 plies"));
}

TEST(GraphCsv, HasEveryMoveOfTheGameWithItsValue) {
  const Rules rules = loadRules("three");
  const GameGraph graph(rules);
  const TempFolder folder;
  const auto edges =
      parseRows(outputOf("morris export graph three --format csv --nodes " + folder / "nodes.csv"));
  const auto nodes = parseRows(readFile(folder / "nodes.csv"));
  ASSERT_EQ(nodes.size(), graph.size());
  ASSERT_EQ(edges.size(), graph.moveCount());
  for (std::size_t id = 0; id < nodes.size(); ++id)
    ASSERT_EQ(nodes[id].at("id"), std::to_string(id));
  for (const Row& edge : edges) {
    const Row& source = nodes.at(std::stoul(edge.at("source")));
    const Row& target = nodes.at(std::stoul(edge.at("target")));
    const auto moves = graph.edges(graph.find(positionIn(rules, source)).value_or(0));
    const auto own = std::ranges::find(moves, edge.at("move"), [&](const GameGraph::Edge& its) {
      return moveName(rules.board, its.move);
    });
    ASSERT_NE(own, moves.end());
    ASSERT_EQ(graph.position(own->target), positionIn(rules, target));
    ASSERT_EQ(valueIn(edge), graph.value(*own));
    ASSERT_EQ(edge.at("best") == "true", valueIn(edge) == valueIn(source));
  }
}

TEST(GraphCsv, HasTheGraphThatDotHasWithEveryOption) {
  for (const std::string options : {"--fold", "--depth 3 --best", "--fold --best --moves a2",
                                    "--depth 2 --tree", "--strategy black --fold"}) {
    const std::string dot = outputOf("morris export graph three " + options);
    const std::string csv = outputOf("morris export graph three --format csv " + options);
    EXPECT_EQ(occurrences(csv, "\n") - 1, occurrences(dot, " -> ")) << options;
    EXPECT_EQ(
        occurrences(outputOf("morris export graph three --format graphml " + options), "<node "),
        occurrences(dot, "tooltip="))
        << options;
  }
}

TEST(GraphCsv, RefusesWhatItCannotDoAndLeavesNoFile) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"three -o a.csv --nodes ./a.csv", "name another"},
           {"three -o a.dot --nodes b.csv", "--nodes needs --format csv"},
           {"three -o a.csv --nodes none/b.csv", "--nodes: there is no folder"},
           {"three -o a.csv --round 2", "cannot show a --round"},
           {"morabaraba -o a.csv --nodes b.csv", "too large"}}) {
    const Result result = inFolder("morris export graph " + arguments + "; echo $?; ls");
    EXPECT_EQ(result.out, "2\n") << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST(Endgame, HasThePercentagesOfTheSectors) {
  const auto cells = parseRows(outputOf("morris stats five --by endgame --format csv"));
  EXPECT_EQ(cells.size(), 9);
  for (const Row& sector : referenceRows("five_sectors.csv")) {
    if (sector.at("mover_in_hand") != "0" || sector.at("waiting_in_hand") != "0") continue;
    const Row& cell =
        cells.at(3 * (std::stoi(sector.at("mover")) - 3) + std::stoi(sector.at("waiting")) - 3);
    EXPECT_NEAR(std::stod(cell.at("win_percent")) / 100 * std::stod(cell.at("positions")),
                std::stod(sector.at("wins")), 0.01);
    EXPECT_NEAR(std::stod(cell.at("loss_percent")) / 100 * std::stod(cell.at("positions")),
                std::stod(sector.at("losses")), 0.01);
  }
}

TEST(SectorMap, HasABarForEachSectorAndSideToMove) {
  std::size_t turns = 0;
  for (const auto& [sector, sides] : turnsOf(loadRules("five"))) turns += sides.size();
  EXPECT_EQ(
      occurrences(outputOf("morris stats five --by sector --format svg"), R"(class="sector")"),
      turns);
  EXPECT_THAT(runShell("morris stats five --format svg").err, HasSubstr("--by sector"));
}

}  // namespace
}  // namespace morris::test
