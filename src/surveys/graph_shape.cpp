#include "surveys/graph_shape.h"

#include <algorithm>
#include <boost/graph/strong_components.hpp>
#include <functional>
#include <map>

#include "graph/boost_graph.h"

namespace morris {
namespace {

using Node = GameGraph::Node;

/// Each side needs a move to leave and a move to come back.
constexpr std::size_t shortestPossibleCycle = 4;
constexpr std::size_t deepWinsShown = 3;

class Partition {
 public:
  explicit Partition(const BoostGraph::Type& graph) : components_(num_vertices(graph)) {
    sizes_.resize(boost::strong_components(graph, components_.data()));
    for (const Node component : components_) ++sizes_[component];
  }

  bool isOnCycle(Node node) const { return sizes_[components_[node]] > 1; }
  bool areTogether(Node one, Node other) const { return components_[one] == components_[other]; }

  Components summary() const {
    Components result{.count = sizes_.size(), .largest = std::ranges::max(sizes_)};
    for (const std::size_t size : sizes_) {
      if (size == 1) continue;
      ++result.cyclic;
      result.cyclicPositions += size;
    }
    return result;
  }

 private:
  std::vector<Node> components_;
  std::vector<std::size_t> sizes_;
};

BoostGraph::Type drawingMoves(const GameGraph& graph) {
  std::vector<std::pair<Node, Node>> arcs;
  for (Node node = 0; node < graph.size(); ++node) {
    if (!graph.value(node).isDraw()) continue;
    for (const GameGraph::Edge& edge : graph.edges(node)) {
      if (graph.value(edge).isDraw()) arcs.emplace_back(node, edge.target);
    }
  }
  return {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), graph.size()};
}

std::size_t coreInPerfectPlay(const GameGraph& graph, const Partition& drawn) {
  std::vector<Node> reached = {0};
  std::vector<bool> isReached(graph.size());
  isReached[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Node node = reached[next];
    for (const GameGraph::Edge& edge : graph.edges(node)) {
      if (graph.value(edge) != graph.value(node) || isReached[edge.target]) continue;
      isReached[edge.target] = true;
      reached.push_back(edge.target);
    }
  }
  return std::ranges::count_if(reached, [&](Node node) { return drawn.isOnCycle(node); });
}

/// A shortest way from a node on a cycle back to itself.
Cycle cycleThrough(const GameGraph& graph, const Partition& partition, Node start) {
  std::unordered_map<Node, std::pair<Node, Move>> arrivals;
  std::vector<Node> reached = {start};
  for (std::size_t next = 0; !arrivals.contains(start); ++next) {
    const Node node = reached[next];
    for (const GameGraph::Edge& edge : graph.edges(node)) {
      if (!partition.areTogether(start, edge.target)) continue;
      if (arrivals.try_emplace(edge.target, node, edge.move).second) reached.push_back(edge.target);
    }
  }
  Cycle cycle{.start = {graph.position(start), graph.movesTo(start)}};
  for (Node node = start; cycle.moves.empty() || node != start; node = arrivals.at(node).first) {
    cycle.moves.push_back(arrivals.at(node).second);
  }
  std::ranges::reverse(cycle.moves);
  return cycle;
}

std::optional<Cycle> shortestCycle(const GameGraph& graph, const Partition& partition) {
  std::optional<Cycle> shortest;
  for (Node node = 0; node < graph.size(); ++node) {
    if (!partition.isOnCycle(node)) continue;
    Cycle cycle = cycleThrough(graph, partition, node);
    if (cycle.moves.size() == shortestPossibleCycle) return cycle;
    if (!shortest || cycle.moves.size() < shortest->moves.size()) shortest = std::move(cycle);
  }
  return shortest;
}

std::vector<DeepWin> deepestWins(const GameGraph& graph) {
  std::map<int, DeepWin, std::greater<>> byDepth;
  for (Node node = 0; node < graph.size(); ++node) {
    const Value value = graph.value(node);
    if (!value.isWin()) continue;
    DeepWin& win = byDepth[value.plies];
    if (win.positions == 0) win = {value.plies, 0, {graph.position(node), graph.movesTo(node)}};
    ++win.positions;
  }
  std::vector<DeepWin> wins;
  for (const auto& [plies, win] : byDepth) {
    if (wins.size() < deepWinsShown) wins.push_back(win);
  }
  return wins;
}

}  // namespace

GraphShape shapeOf(const Board& board, const GameGraph& graph) {
  const Partition whole(graph.boost().graph);
  const Partition drawn(drawingMoves(graph));
  GraphShape shape{.positions = graph.size(),
                   .moves = graph.moveCount(),
                   .classes = listNodes(board, graph, true).size(),
                   .components = whole.summary(),
                   .drawn = drawn.summary(),
                   .coreInPerfectPlay = coreInPerfectPlay(graph, drawn),
                   .shortestCycle = shortestCycle(graph, whole),
                   .deepestWins = deepestWins(graph)};
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.edges(node).empty()) ++shape.finished;
  }
  return shape;
}

}  // namespace morris
