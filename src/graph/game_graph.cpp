#include "graph/game_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/range/iterator_range_core.hpp>
#include <limits>
#include <map>
#include <unordered_set>

#include "base/error.h"
#include "base/text.h"
#include "game/bans.h"
#include "graph/boost_graph.h"

namespace morris {

std::uint64_t positionBound(const Rules& rules) {
  std::uint64_t bound = 0;
  for (const auto& [sector, sides] : turnsOf(rules)) {
    // Doubled, for the positions in which both sides have a ban.
    const std::uint64_t barred = 2 * (barredArrangements(rules, sector) +
                                      barredArrangements(rules, sector.after(Action::step)));
    bound += (arrangements(rules.board, sector) + barred) * sides.size();
  }
  return bound;
}

bool isListable(const Rules& rules) { return positionBound(rules) <= maxGraphPositions; }

/// Works back from the lost positions in order of depth. A position is won as soon as one move
/// leads to a lost one, and lost when the last of its moves turns out to lead to a won one.
/// Whatever is left is drawn.
template <class V>
class GameGraph::Retrograde {
 public:
  explicit Retrograde(const GameGraph& graph)
      : graph_(graph), values_(graph.size(), V::draw()), openMoves_(graph.size()) {
    for (Node node = 0; node < graph.size(); ++node) openMoves_[node] = graph.edges(node).size();
    for (const Node node : graph.lost_) values_[node] = V::loss(0);
  }

  std::vector<V> wholeGames() && {
    spread(graph_.lost_, std::numeric_limits<int>::max(), [](Node /*parent*/) { return true; });
    return std::move(values_);
  }

  /// Stage by stage from the end of the game, so that all that follows a stretch is known.
  std::vector<V> stretches(const Rules& rules) && {
    // Every placement and capture lowers the first number. The second is the move limit.
    const auto stageOf = [&](Node node) {
      const Position& position = graph_.position(node);
      return std::pair(2 * position.inHand() + sizeOf(position.occupied()),
                       limitIn(rules, position));
    };
    std::map<std::pair<int, int>, std::vector<Node>> stages;
    for (Node node = 0; node < graph_.size(); ++node) stages[stageOf(node)].push_back(node);
    for (const auto& [stage, nodes] : stages) {
      std::vector<Node> decided;
      std::ranges::copy_if(nodes, std::back_inserter(decided),
                           [&](Node node) { return values_[node].isLoss(); });
      for (const Node node : nodes) {
        for (const Edge& edge : graph_.edges(node)) {
          const V value =
              valueOfMove(rules, graph_.position(node), edge.move, values_[edge.target]);
          if (!edge.move.isReversible() && !value.isDraw() && learn(node, value))
            decided.push_back(node);
        }
      }
      spread(decided, stage.second,
             [&, own = stage](Node parent) { return stageOf(parent) == own; });
    }
    return std::move(values_);
  }

 private:
  /// Takes in a move that wins or loses, and returns whether that decides the position.
  bool learn(Node node, V moveValue) {
    if (openMoves_[node] == 0) return false;
    openMoves_[node] = moveValue.isWin() ? 0 : openMoves_[node] - 1;
    if (openMoves_[node] == 0) values_[node] = moveValue;
    return openMoves_[node] == 0;
  }

  /// `decided` must have the shortest values first.
  template <class Filter>
  void spread(std::vector<Node> decided, int mostPlies, Filter isWanted) {
    const BoostGraph::Type& arcs = graph_.boost().graph;
    for (std::size_t next = 0; next < decided.size(); ++next) {
      const V moveValue = values_[decided[next]].forPreviousMover();
      if (moveValue.plies > mostPlies) return;
      for (const auto arc : boost::make_iterator_range(in_edges(decided[next], arcs))) {
        const Node parent = source(arc, arcs);
        if (isWanted(parent) && learn(parent, moveValue)) decided.push_back(parent);
      }
    }
  }

  const GameGraph& graph_;
  std::vector<V> values_;
  std::vector<std::size_t> openMoves_;
};

template <>
std::vector<Value> GameGraph::allValues(const Rules& /*rules*/) const {
  return values_;
}

template <>
std::vector<Stretch> GameGraph::allValues(const Rules& rules) const {
  return Retrograde<Stretch>(*this).stretches(rules);
}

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
      const Position to = play(rules, from, move);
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
  values_ = Retrograde<Value>(*this).wholeGames();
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

std::vector<GameGraph::Node> listNodes(const Board& board, const GameGraph& graph, bool fold) {
  std::vector<GameGraph::Node> nodes;
  std::unordered_set<Position, PositionHash> classes;
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    if (!fold || classes.insert(graph.position(node).canonical(board)).second) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

Coverage coverageOf(const Rules& rules) {
  return (!rules.captures() || rules.coloursMatter()) && isListable(rules) ? Coverage::reachable
                                                                           : Coverage::arrangements;
}

}  // namespace morris
