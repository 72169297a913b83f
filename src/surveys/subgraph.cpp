#include "surveys/subgraph.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.h"
#include "game/tactics.h"
#include "values/assessment.h"
#include "values/natural_play.h"

namespace morris {
namespace {

class Extractor {
 public:
  Extractor(const Oracle& oracle, const GraphRequest& request)
      : oracle_(oracle), rules_(oracle.rules()), graph_{.request = request} {}

  std::optional<Subgraph> run(GraphLimits limits) {
    nodeFor(graph_.request.root, 0);
    for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
      expand(node);
      if (graph_.nodes.size() > limits.nodes || graph_.edges.size() > limits.edges) {
        return std::nullopt;
      }
    }
    addValues();
    if (graph_.request.round) graph_.roundOfDraws = longestValue() + 1;
    return std::move(graph_);
  }

 private:
  void addValues() {
    const std::vector<Inquiry> inquiries = mapped(
        graph_.nodes, [&](const Subgraph::Node& node) { return oracle_.ask(node.position); });
    for (auto inquiry = inquiries.begin(); Subgraph::Node& node : graph_.nodes) {
      node.value = inquiry++->value();
      graph_.note(node.value.doubt());
    }
    for (Subgraph::Edge& edge : graph_.edges) {
      edge.value =
          inquiries[edge.source].valued(edge.move, inquiries[edge.target].tableValue()).value;
      graph_.note(edge.value.doubt());
    }
  }

  int longestValue() const {
    int plies = 0;
    for (const Subgraph::Node& node : graph_.nodes)
      plies = std::max(plies, node.value.bound().plies);
    if (oracle_.isListable()) {
      const GameGraph& whole = oracle_.tables().graph();
      for (GameGraph::Node node = 0; node < whole.size(); ++node)
        plies = std::max(plies, whole.value(node).plies);
      return plies;
    }
    for (const Sector sector : oracle_.tables().database().sectors()) {
      const Tally tally = oracle_.tables().database().counts(sector);
      for (const auto& [value, positions] : tally.byValue()) plies = std::max(plies, value.plies);
    }
    return plies;
  }

  Position keyOf(const Position& position) const {
    return graph_.request.fold ? position.canonical(rules_.board) : position;
  }

  std::uint32_t nodeFor(const Position& position, int distance) {
    const auto [entry, isNew] = numbers_.try_emplace(keyOf(position), graph_.nodes.size());
    if (isNew) graph_.addNode(rules_, position, distance);
    return entry->second;
  }

  /// Of equally good moves, the one that is likely to keep the graph smallest.
  Move simplest(const Position& position, const std::vector<Move>& moves) const {
    return std::ranges::min(moves, {}, [&](Move move) {
      const Position next = play(rules_, position, move);
      return std::pair(!numbers_.contains(keyOf(next)), legalMoves(rules_, next).size());
    });
  }

  std::vector<Move> wantedMoves(const Position& position) {
    if (graph_.request.strategy == position.toMove)
      return {simplest(position, strategyMoves(position))};
    const std::vector<Move> moves = graph_.movesKept(oracle_, position);
    return graph_.request.replies ? likeliest(position, moves, *graph_.request.replies) : moves;
  }

  /// In a folded graph, moves that are mirror images count as one.
  std::vector<Move> likeliest(const Position& position, std::span<const Move> moves,
                              std::size_t count) const {
    std::vector<Move> kept;
    std::unordered_set<Position, PositionHash> targets;
    for (const NaturalMove& natural : naturalMoves(rules_, position, moves, clubSkill)) {
      const Position target = keyOf(play(rules_, position, natural.move));
      if (targets.size() < count) targets.insert(target);
      if (targets.contains(target)) kept.push_back(natural.move);
    }
    return kept;
  }

  bool fallsIntoTrap(const Position& position, Move move) const {
    if (!graph_.request.replies || graph_.request.strategy == position.toMove) return false;
    const Inquiry inquiry = oracle_.ask(position);
    return isMistake(inquiry.value(), inquiry.valuedUpToDraw(move).value);
  }

  /// The clock runs on while a strategy is followed, though its positions show none. That matters
  /// to a side that needs all the time of the move limit, or that only the limit saves.
  std::vector<Move> strategyMoves(const Position& position) {
    const Worth value = oracle_.ask(position).value();
    if (value.isLoss() ||
        (value.isWin() && oracle_.ask(graph_.request.root).value().mayTakeLonger())) {
      return oracle_.ask(position).steadyMoves();
    }
    return firstChoices(oracle_, Game(rules_, position));
  }

  void expand(std::uint32_t source) {
    const Subgraph::Node node = graph_.nodes[source];
    if (node.isFinished || node.isCut) return;
    if (graph_.request.asTree) numbers_.clear();
    for (const Move move : wantedMoves(node.position)) {
      const Position next = play(rules_, node.position, move);
      const std::uint32_t target = nodeFor(next, node.distance + 1);
      if (graph_.nodes[target].isCut && fallsIntoTrap(node.position, move))
        graph_.nodes[target].isCut = false;
      graph_.addEdge({.source = source,
                      .target = target,
                      .move = move,
                      .givesImage = graph_.nodes[target].position != next});
    }
  }

  const Oracle& oracle_;
  const Rules& rules_;
  Subgraph graph_;
  std::unordered_map<Position, std::uint32_t, PositionHash> numbers_;
};

}  // namespace

Subgraph::Node& Subgraph::addNode(const Rules& rules, const Position& position, int distance) {
  const bool isFinished = endingOf(rules, position).has_value();
  return nodes.emplace_back(
      Node{.position = position,
           .distance = distance,
           .isFinished = isFinished,
           .isCut = !isFinished && request.depth && distance >= *request.depth});
}

void Subgraph::addEdge(const Edge& edge) {
  for (auto twin = edges.rbegin(); twin != edges.rend() && twin->source == edge.source; ++twin) {
    if (twin->target != edge.target) continue;
    ++twin->multiplicity;
    if (!edge.givesImage) {
      twin->move = edge.move;
      twin->givesImage = false;
    }
    return;
  }
  edges.push_back(edge);
}

std::vector<Move> Subgraph::movesKept(const Oracle& oracle, const Position& position) {
  const Rules& rules = oracle.rules();
  std::vector<Move> moves;
  if (request.bestOnly) {
    const BestMoves best = oracle.ask(position).best();
    note(best.doubt);
    moves = best.value.isDecided() ? best.moves : firstChoices(oracle, Game(rules, position));
  } else {
    const MoveList legal = legalMoves(rules, position);
    moves.assign(legal.begin(), legal.end());
  }
  if (request.dropsObvious)
    std::erase_if(moves,
                  [&](Move move) { return canWinAtOnce(rules, play(rules, position, move)); });
  return moves;
}

std::optional<Subgraph> extractSubgraph(const Oracle& oracle, const GraphRequest& request,
                                        GraphLimits limits) {
  return Extractor(oracle, request).run(limits);
}

}  // namespace morris
