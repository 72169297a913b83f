#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "game/sector.h"
#include "game/stretch.h"

namespace morris {

inline constexpr std::size_t maxGraphPositions = 2'000'000;

/// An upper bound, by counting, on the positions that the game can reach.
std::uint64_t positionBound(const Rules& rules);

/// Whether the game's whole graph is sure to stay within maxGraphPositions.
bool isListable(const Rules& rules);

struct BoostGraph;

/// The graph solver: every position reachable from a root, valued by plain retrograde analysis.
class GameGraph {
 public:
  /// Positions are numbered breadth first: the root is 0, and none is nearer it than an earlier
  /// one.
  using Node = std::uint32_t;

  struct Edge {
    Move move;
    Node target;
  };

  /// Throws InputError past maxGraphPositions.
  GameGraph(const Rules& rules, const Position& root);
  explicit GameGraph(const Rules& rules) : GameGraph(rules, Position::start(rules)) {}
  /// From many roots, and with no limit. Its positions are the canonical ones, and each stands for
  /// all its images. `onProgress` is told how many are done.
  GameGraph(const Rules& rules, const std::vector<Position>& roots,
            const std::function<void(Node)>& onProgress);

  Node size() const { return static_cast<Node>(positions_.size()); }
  std::size_t moveCount() const { return edges_.size(); }
  const Position& position(Node node) const { return positions_[node]; }
  std::optional<Node> find(const Position& position) const;
  /// In the order of legalMoves().
  std::span<const Edge> edges(Node node) const {
    return {edges_.data() + firstEdge_[node], edges_.data() + firstEdge_[node + 1]};
  }
  /// A shortest way from the root.
  std::vector<Move> movesTo(Node node) const;

  Value value(Node node) const { return values_[node]; }
  /// For the side that makes the move, counting it.
  Value value(const Edge& edge) const { return values_[edge.target].forPreviousMover(); }
  /// The value of each node, of either kind. The rules are the graph's own, with any move limit.
  template <class V>
  std::vector<V> allValues(const Rules& rules) const;

  /// For Boost.Graph's algorithms; see boost_graph.h.
  const BoostGraph& boost() const { return *graph_; }

 private:
  template <class V>
  class Retrograde;

  Node nodeFor(const Position& position, Node parent);
  void solve(const Rules& rules, bool folds, const std::function<void(Node)>& onProgress);

  std::vector<Position> positions_;
  std::unordered_map<Position, Node, PositionHash> nodes_;
  std::vector<Node> parents_;
  std::vector<Edge> edges_;
  std::vector<std::size_t> firstEdge_;
  std::vector<Node> lost_;
  std::shared_ptr<const BoostGraph> graph_;
  std::vector<Value> values_;
};

template <>
std::vector<Value> GameGraph::allValues(const Rules& rules) const;
template <>
std::vector<Stretch> GameGraph::allValues(const Rules& rules) const;

/// The graph's nodes in order; with `fold`, only the first of each symmetry class.
std::vector<GameGraph::Node> listNodes(const Board& board, const GameGraph& graph, bool fold);

/// Which positions are counted: those that play reaches, their symmetry classes, or every possible
/// arrangement of each sector.
enum class Coverage : std::uint8_t { reachable, classes, arrangements };

/// What statistics and tables cover unless they are told.
Coverage coverageOf(const Rules& rules);

}  // namespace morris
