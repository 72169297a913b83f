#include "analysis/repetition_search.h"

#include <random>

#include "game/stretch.h"
#include "support/random_rules.h"
#include "support/support.h"

namespace morris::test {
namespace {

using Node = GameGraph::Node;

/// By valuing every position from its moves until nothing changes. A placement or a capture leaves
/// the history behind, and so keeps its value.
std::vector<Value> valuesWithDrawn(const Rules& rules, const GameGraph& graph,
                                   const std::set<Node>& drawn) {
  std::vector<Value> values(graph.size());
  for (std::vector<Value> before; before != values;) {
    before = values;
    for (Node node = 0; node < graph.size(); ++node) {
      if (drawn.contains(node)) continue;
      Value best = graph.edges(node).empty() ? graph.value(node) : Value::loss(0);
      for (const GameGraph::Edge& edge : graph.edges(node)) {
        const Value next =
            edge.move.isReversible() ? before[edge.target] : graph.value(edge.target);
        best = std::max(best, valueOfMove(rules.tableLimit, edge.move, next));
      }
      values[node] = best;
    }
  }
  return values;
}

/// The positions of a random walk by moves that can be taken back.
std::vector<Node> quietWalk(const GameGraph& graph, std::mt19937& random) {
  std::vector<Node> walk = {static_cast<Node>(random() % graph.size())};
  for (int tries = 0; tries < 60 && !graph.edges(walk.back()).empty(); ++tries) {
    const auto edges = graph.edges(walk.back());
    const GameGraph::Edge edge = edges[random() % edges.size()];
    if (edge.move.isReversible() && !graph.edges(edge.target).empty()) walk.push_back(edge.target);
  }
  return walk;
}

/// About a third of those that are won or lost, and not over.
std::set<Node> someDecided(const GameGraph& graph, const std::vector<Node>& walk,
                           std::mt19937& random) {
  std::set<Node> chosen;
  for (const Node node : walk) {
    if (random() % 3 == 0 && !graph.edges(node).empty() && !graph.value(node).isDraw())
      chosen.insert(node);
  }
  return chosen;
}

bool haveSameMen(const Position& one, const Position& other) {
  return std::ranges::all_of(bothColours, [&](Colour side) {
    return sizeOf(one.men(side)) == sizeOf(other.men(side)) && one.hand(side) == other.hand(side);
  });
}

TEST(RepetitionSearch, AgreesWithSolvingAgainOnRandomBoards) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::map<bool, int> changedToDraw;
  for (int games = 0; games < 60;) {
    Rules rules = randomRules(random);
    if (positionBound(rules) > 12'000 || rules.moving == Moving::none) continue;
    if (++games % 3 == 0) rules.tableLimit = 4 + games / 10;
    SCOPED_TRACE(valueRulesText(rules));
    const TableValues tables(rules, databaseOf, std::make_shared<TableValues::Memory>());
    const GameGraph& graph = tables.graph();
    for (int round = 0; round < 3; ++round) {
      const std::vector<Node> walk = quietWalk(graph, random);
      const std::set<Node> drawnNodes = someDecided(graph, walk, random);
      if (drawnNodes.empty()) continue;
      std::vector<RepetitionSearch::Drawn> drawn;
      drawn.reserve(drawnNodes.size());
      for (const Node node : drawnNodes) drawn.push_back({graph.position(node), graph.value(node)});
      const std::vector<Value> wanted = valuesWithDrawn(rules, graph, drawnNodes);
      RepetitionSearch search(tables, drawn, SIZE_MAX, {});
      const Position& start = graph.position(walk.front());
      for (Node node = 0; node < graph.size(); ++node) {
        const Position& position = graph.position(node);
        if (!haveSameMen(position, start) || graph.value(node).isDraw()) continue;
        ASSERT_EQ(search.valueOf(position, graph.value(node)), wanted[node]) << node;
        if (wanted[node] != graph.value(node) && !drawnNodes.contains(node))
          ++changedToDraw[wanted[node].isDraw()];
      }
    }
  }
  EXPECT_GT(changedToDraw[true], 100);
  EXPECT_GT(changedToDraw[false], 100);
}

}  // namespace
}  // namespace morris::test
