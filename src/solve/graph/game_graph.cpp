#include "solve/graph/game_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/range/iterator_range_core.hpp>

#include "base/error.h"
#include "base/text.h"
#include "game/sector.h"
#include "solve/graph/boost_graph.h"

namespace morris {

std::uint64_t positionBound(const Rules& rules) {
  std::uint64_t bound = 0;
  for (const auto& [sector, sides] : turnsOf(rules)) {
    bound += arrangements(rules.board, sector) * sides.size();
  }
  return bound;
}

bool isListable(const Rules& rules) { return positionBound(rules) <= maxGraphPositions; }

GameGraph::GameGraph(const Rules& rules, const Position& root) {
  nodeFor(root, 0);
  solve(rules, false, [&](Node /*done*/) {
    if (size() <= maxGraphPositions) return;
    throw InputError(fmt::format("{} has more than {} positions, too many to list", rules.label(),
                                 grouped(maxGraphPositions)));
  });
}

GameGraph::GameGraph(const Rules& rules, const std::vector<Position>& roots,
                     const std::function<void(Node)>& onProgress) {
  for (const Position& root : roots) nodeFor(root.canonical(rules.board), 0);
  solve(rules, true, onProgress);
}

GameGraph::Node GameGraph::nodeFor(const Position& position, Node parent) {
  const auto [entry, isNew] = nodes_.try_emplace(position, size());
  if (isNew) {
    positions_.push_back(position);
    parents_.push_back(parent);
  }
  return entry->second;
}

void GameGraph::solve(const Rules& rules, bool folds, const std::function<void(Node)>& onProgress) {
  std::vector<std::pair<Node, Node>> arcs;
  firstEdge_ = {0};
  for (Node node = 0; node < size(); ++node) {
    const Position from = positions_[node];
    for (const Move move : legalMoves(rules, from)) {
      const Position to = play(from, move);
      const Node target = nodeFor(folds ? to.canonical(rules.board) : to, node);
      edges_.push_back({.move = move, .target = target});
      arcs.emplace_back(node, target);
    }
    firstEdge_.push_back(edges_.size());
    const auto ending = endingOf(rules, from);
    if (ending && finalValue(rules, *ending).isLoss()) lost_.push_back(node);
    onProgress(node);
  }
  graph_ = std::make_shared<const BoostGraph>(BoostGraph{
      .graph = {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), size()}});
  values_ = valuesWithDrawn({});
}

// Works back from the lost positions in order of depth. A position is won as soon as one move
// leads to a lost one, and lost when the last of its moves turns out to lead to a won one. Whatever
// is left is drawn.
std::vector<Value> GameGraph::valuesWithDrawn(std::span<const Node> drawn) const {
  const BoostGraph::Type& graph = graph_->graph;
  std::vector<Value> values(size(), Value::draw());
  std::vector<std::size_t> openMoves(size());
  for (Node node = 0; node < size(); ++node) openMoves[node] = out_degree(node, graph);
  for (const Node node : drawn) openMoves[node] = 0;

  std::vector<Node> decided = lost_;
  for (const Node node : lost_) values[node] = Value::loss(0);
  for (std::size_t next = 0; next < decided.size(); ++next) {
    const Value moveValue = values[decided[next]].forPreviousMover();
    for (const auto edge : boost::make_iterator_range(in_edges(decided[next], graph))) {
      const Node parent = source(edge, graph);
      if (openMoves[parent] == 0) continue;
      openMoves[parent] = moveValue.isWin() ? 0 : openMoves[parent] - 1;
      if (openMoves[parent] > 0) continue;
      values[parent] = moveValue;
      decided.push_back(parent);
    }
  }
  return values;
}

std::optional<GameGraph::Node> GameGraph::find(const Position& position) const {
  const auto found = nodes_.find(position);
  if (found == nodes_.end()) return std::nullopt;
  return found->second;
}

std::vector<Move> GameGraph::movesTo(Node node) const {
  std::vector<Move> moves;
  for (; node != 0; node = parents_[node]) {
    const auto choices = edges(parents_[node]);
    moves.push_back(std::ranges::find(choices, node, &Edge::target)->move);
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace morris
