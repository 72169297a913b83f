#include "values/repetition_search.h"

#include <random>

#include "game/stretch.h"
#include "support/random_rules.h"
#include "support/support.h"

namespace morris::test {
namespace {

using Node = GameGraph::Node;

/// By valuing every position from its moves until nothing changes. A placement or a capture leaves
/// the history behind, and so keeps its value.
template <class V>
std::vector<V> valuesWithDrawn(const TablesOf<V>& tables, const std::set<Node>& drawn) {
  const auto& [graph, own] = tables.listing();
  std::vector<V> values(graph.size());
  for (std::vector<V> before; before != values;) {
    before = values;
    for (Node node = 0; node < graph.size(); ++node) {
      if (drawn.contains(node)) continue;
      V best = graph.edges(node).empty() ? own[node] : V::loss(0);
      for (const GameGraph::Edge& edge : graph.edges(node)) {
        const V next = edge.move.isReversible() ? before[edge.target] : own[edge.target];
        best = std::max(best, valueOfMove(tables.rules(), graph.position(node), edge.move, next));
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

bool haveSameMen(const Position& one, const Position& other) {
  return std::ranges::all_of(bothColours, [&](Colour side) {
    return sizeOf(one.men(side)) == sizeOf(other.men(side)) && one.hand(side) == other.hand(side);
  });
}

/// Draws about a third of the decided positions of a walk, and counts the values that change.
template <class V>
void expectAgreement(const TablesOf<V>& tables, std::mt19937& random,
                     std::map<bool, int>& changedToDraw) {
  const auto& [graph, own] = tables.listing();
  const std::vector<Node> walk = quietWalk(graph, random);
  std::set<Node> drawnNodes;
  std::vector<typename RepetitionSearch<V>::Drawn> drawn;
  for (const Node node : walk) {
    if (random() % 3 != 0 || graph.edges(node).empty() || own[node].isDraw()) continue;
    if (drawnNodes.insert(node).second) drawn.push_back({graph.position(node), own[node]});
  }
  if (drawn.empty()) return;
  const std::vector<V> wanted = valuesWithDrawn(tables, drawnNodes);
  RepetitionSearch<V> search(tables, drawn, SIZE_MAX, {});
  for (Node node = 0; node < graph.size(); ++node) {
    if (!haveSameMen(graph.position(node), graph.position(walk.front())) || own[node].isDraw())
      continue;
    ASSERT_EQ(search.valueOf(graph.position(node), own[node]), wanted[node]) << node;
    if (wanted[node] != own[node] && !drawnNodes.contains(node))
      ++changedToDraw[wanted[node].isDraw()];
  }
}

TEST(RepetitionSearch, AgreesWithSolvingAgainOnRandomBoards) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::map<bool, int> changedToDraw;
  for (int games = 0; games < 60;) {
    Rules rules = randomRules(random);
    if (positionBound(rules) > 12'000 || rules.moving == Moving::none) continue;
    rules.moveLimit = 4 + ++games / 10;
    if (games % 7 == 0) rules.endgameLimit = 4;
    SCOPED_TRACE(valueRulesText(rules));
    const TableValues values(rules, sourceOf, std::make_shared<TableValues::Memory>());
    const TableStretches stretches(rules, sourceOf, std::make_shared<TableStretches::Memory>());
    for (int round = 0; round < 3; ++round) {
      games % 3 == 0 ? expectAgreement(stretches, random, changedToDraw)
                     : expectAgreement(values, random, changedToDraw);
    }
  }
  EXPECT_GT(changedToDraw[true], 100);
  EXPECT_GT(changedToDraw[false], 100);
}

}  // namespace
}  // namespace morris::test
