// What is exported has the values of the rules as they are written, with the clock at 0.

#include <set>

#include "base/shell.h"
#include "game/names.h"
#include "report/json.h"
#include "support/clock_search.h"
#include "support/support.h"
#include "surveys/subgraph.h"

namespace morris::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

/// A game in which lengths tell, one whose placements restart the clock, and one whose captures do.
std::vector<Rules> limitedGames() {
  return {loadRules("three", {"move_limit=4"}),
          loadRules("three", {"place_or_move=true", "move_limit=3"}),
          loadRules("achi", {"line=captures", "move_limit=4"})};
}

std::string exported(const std::string& what, const Rules& rules, const std::string& options) {
  const Result result =
      runShell("morris export " + what + " " + shellLine(rules.arguments()) + " " + options);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.out;
}

testing::AssertionResult shows(const Json& shown, Value right) {
  const int plies = shown["plies"].is_null() ? 0 : shown["plies"].get<int>();
  if (shown["value"] == outcomeName(right.outcome) &&
      (shown.contains("may_take_longer") ? plies <= right.plies : plies == right.plies)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << shown.dump() << " is no " << valueText(right);
}

TEST(ExportUnderLimit, RowsAndTheirMovesHaveTheValuesOfMinimax) {
  for (const Rules& rules : limitedGames()) {
    ClockSearch minimax(rules);
    const Oracle oracle = oracleOf(rules);
    const std::vector<Row> rows = parseRows(exported("table", rules, "--fold"));
    const Json json = Json::parse(exported("table", rules, "--fold --all-moves --format json"));
    ASSERT_EQ(json["positions"].size(), rows.size());
    int spoilt = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Json& row = json["positions"][index];
      const Position position = positionIn(rules, rows[index]);
      ASSERT_TRUE(shows(row, minimax.valueOf(position, 0)));
      for (const std::string column : {"value", "plies", "best"})
        ASSERT_EQ(rows[index].at(column), cellOf(row[column]));
      std::map<std::string, Json> moves;
      for (const Json& move : row["move_values"]) moves[move["move"]] = move;
      for (const Move move : legalMoves(rules, position)) {
        ASSERT_TRUE(
            shows(moves.at(moveName(rules.board, move)), minimax.valueOf(position, 0, move)));
      }
      spoilt += int{row["value"] == "draw" && !oracle.tables().value(position).isDraw()};
    }
    EXPECT_GT(spoilt, 0) << rules.label();
  }
}

TEST(ExportUnderLimit, FiltersSelectByTheValueShown) {
  const auto pliesOf = [](const Row& row) { return valueIn(row).plies; };
  const std::map<std::string, std::function<bool(const Row&)>> filters = {
      {"--value win", [](const Row& row) { return row.at("value") == "win"; }},
      {"--value draw", [](const Row& row) { return row.at("value") == "draw"; }},
      {"--value loss", [](const Row& row) { return row.at("value") == "loss"; }},
      {"--min-plies 5", [&](const Row& row) { return pliesOf(row) >= 5; }},
      {"--min-plies 3 --max-plies 6",
       [&](const Row& row) { return pliesOf(row) >= 3 && pliesOf(row) <= 6; }}};
  for (const Rules& rules : limitedGames()) {
    const std::vector<Row> all = parseRows(exported("table", rules, "--fold"));
    for (const auto& [options, passes] : filters) {
      std::multiset<Row> wanted;
      std::ranges::copy_if(all, std::inserter(wanted, wanted.end()), passes);
      for (const std::string order : {"", " --sample 100000"}) {
        const auto rows = parseRows(exported("table", rules, "--fold " + (options + order)));
        EXPECT_TRUE(std::multiset<Row>(rows.begin(), rows.end()) == wanted)
            << rules.label() << " " << options << order;
      }
    }
  }
}

TEST(ExportUnderLimit, AnOnlyMoveIsTheOnlyOneUnderTheLimit) {
  for (const Rules& rules : limitedGames()) {
    ClockSearch minimax(rules);
    std::vector<Row> wanted = parseRows(exported("table", rules, "--fold"));
    std::erase_if(wanted, [&](const Row& row) {
      const Position position = positionIn(rules, row);
      return std::ranges::count_if(legalMoves(rules, position), [&](Move move) {
               return minimax.valueOf(position, 0, move).outcome ==
                      minimax.valueOf(position, 0).outcome;
             }) != 1;
    });
    EXPECT_TRUE(parseRows(exported("table", rules, "--fold --only-move")) == wanted)
        << rules.label();
  }
}

TEST(ExportUnderLimit, NodesAndEdgesHaveTheValuesOfMinimax) {
  for (const Rules& rules : limitedGames()) {
    ClockSearch minimax(rules);
    const Subgraph graph =
        extractSubgraph(oracleOf(rules), {.root = Position::start(rules), .fold = true},
                        {SIZE_MAX, SIZE_MAX})
            .value_or(Subgraph());
    std::size_t draws = 0;
    std::size_t bounds = 0;
    const auto check = [&](Worth shown, Value right) {
      EXPECT_TRUE(shows(valueJson(shown), right)) << rules.label();
      draws += right.isDraw() ? 1 : 0;
      bounds += shown.mayTakeLonger() ? 1 : 0;
    };
    for (const Subgraph::Node& node : graph.nodes)
      check(node.value, minimax.valueOf(node.position, 0));
    for (const Subgraph::Edge& edge : graph.edges)
      check(edge.value, minimax.valueOf(graph.nodes[edge.source].position, 0, edge.move));

    const std::string graphml = exported("graph", rules, "--fold --format graphml");
    EXPECT_EQ(occurrences(graphml, R"(value">draw<)"), draws);
    EXPECT_EQ(occurrences(graphml, R"(may_take_longer">true<)"), bounds);
    const std::string dot = exported("graph", rules, "--fold --format dot");
    EXPECT_EQ(occurrences(dot, "value=draw"), draws);
    EXPECT_EQ(occurrences(dot, "may_take_longer=true"), bounds);
  }
}

/// The worst that any game in the graph gives the side to move at its root, with the clock running.
Outcome worstOutcomeIn(const Rules& rules, const Subgraph& graph) {
  Outcome worst = Outcome::win;
  std::set<std::pair<std::uint32_t, int>> seen;
  for (std::vector<std::pair<std::uint32_t, int>> open = {{0, 0}}; !open.empty();) {
    const auto [node, clock] = open.back();
    open.pop_back();
    if (!seen.emplace(node, clock).second) continue;
    const Position& position = graph.nodes[node].position;
    if (const auto ending = endingOf(rules, position)) {
      const Outcome own = finalValue(rules, *ending).outcome;
      worst = std::min(worst, position.toMove == graph.request.root.toMove ? own : opposite(own));
    } else if (clock == rules.moveLimit) {
      worst = std::min(worst, Outcome::draw);
    } else {
      for (const auto& edge :
           std::ranges::equal_range(graph.edges, node, {}, &Subgraph::Edge::source))
        open.emplace_back(edge.target, edge.move.clockAfter(clock));
    }
  }
  return worst;
}

TEST(ExportUnderLimit, AStrategyKeepsItsPromiseWhileTheClockRuns) {
  for (const Rules& rules : limitedGames()) {
    ClockSearch minimax(rules);
    const Oracle oracle = oracleOf(rules);
    std::map<Outcome, int> tried;
    for (const Row& row : parseRows(exported("table", rules, "--sample 1500"))) {
      const Position root = positionIn(rules, row);
      const Outcome promised = minimax.valueOf(root, 0).outcome;
      // Short wins and plain draws owe nothing to the limit.
      if (promised == Outcome::loss || oracle.tables().value(root).plies < 5) continue;
      if (++tried[promised] > 25) continue;
      const Subgraph graph =
          extractSubgraph(oracle, {.root = root, .fold = true, .strategy = root.toMove},
                          {SIZE_MAX, SIZE_MAX})
              .value_or(Subgraph());
      EXPECT_EQ(worstOutcomeIn(rules, graph), promised)
          << rules.label() << ": " << positionText(rules.board, root);
    }
    EXPECT_EQ(tried.size(), 2) << rules.label();
  }
}

TEST(ExportUnderLimit, AWinThatTheLimitSpoilsLeavesTheLoserAStrategy) {
  const std::string command = "morris export graph three-no-ban --strategy black --depth 2";
  EXPECT_THAT(runShell(command).err, HasSubstr("Black has no strategy"));
  EXPECT_THAT(runShell(command + " --set move_limit=2").err, HasSubstr("one that never loses"));
}

TEST(ExportUnderLimit, AWorksheetAnswersForItsLimitAndItsClock) {
  const auto sheet = [](const std::string& command, const std::string& batch = "") {
    return inFolder("morris " + command + " -o a.pdf; pdftotext a.pdf - | tr '\\n' ' '",
                    {{"a.csv", batch}})
        .out;
  };
  const std::string start = "export table three-no-ban --sector 0,0,3,3";
  EXPECT_THAT(sheet(start), HasSubstr("White wins in 9 plies."));
  EXPECT_THAT(sheet(start + " --set move_limit=2"),
              testing::AllOf(HasSubstr("it is a draw"), Not(HasSubstr("wins in"))));
  EXPECT_THAT(sheet("best three --set place_or_move=true --set move_limit=3 --batch a.csv",
                    "moves\nb1 a2\n"),
              HasSubstr("White wins in 9 plies or more."));
  const std::string men = "a1 a3 c2,a2 b1 b2,0,0,white,";
  EXPECT_THAT(
      sheet("best three --set move_limit=4 --batch a.csv",
            "white,black,white_in_hand,black_in_hand,to_move,clock\n" + men + "1\n" + men + "2\n"),
      ContainsRegex("2 of 4 plies gone.*Answers.*White wins in 3 plies.*it is a draw"));
}

}  // namespace
}  // namespace morris::test
