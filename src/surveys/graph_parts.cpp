#include "surveys/graph_parts.h"

#include <fmt/format.h>

#include "base/text.h"
#include "surveys/position_numbers.h"
#include "system/machine.h"

namespace morris {
namespace {

constexpr std::uint64_t edgesBetweenReports = 1 << 18;
constexpr std::size_t nodesInPart = 4096;

/// The positions of all the sectors that play can lead to from this one.
std::uint64_t positionsAfter(const Rules& rules, Sector first) {
  std::set<Sector> seen = {first};
  std::uint64_t positions = 0;
  for (std::vector<Sector> open = {first}; !open.empty();) {
    const Sector sector = open.back();
    open.pop_back();
    positions += arrangements(rules.board, sector);
    for (const Sector next : sectorsAfter(rules, sector)) {
      if (!isDecided(rules, next) && seen.insert(next).second) open.push_back(next);
    }
  }
  return positions;
}

class NumberedGraph {
 public:
  NumberedGraph(Oracle oracle, const GraphRequest& request,
                const std::function<void(GraphParts::Size)>& onGrowth)
      : oracle_(std::move(oracle)), request_(request) {
    numbers_.meet(keyOf(request.root));
    for (int layer = 0; numbers_.closeLayer(); ++layer) expand(layer, onGrowth);
    size.nodes = numbers_.count();
    onGrowth(size);
  }

  std::size_t parts() const { return parts_.size(); }

  Subgraph part(std::size_t index, bool withEdges) const {
    const auto [layer, firstPage, endPage] = parts_[index];
    Subgraph graph = {.request = request_};
    for (std::size_t page = firstPage; page < endPage; ++page) {
      numbers_.forEachOn(
          layer, page, [&, distance = layer](std::uint32_t number, const Position& key) {
            if (graph.nodes.empty()) graph.firstNode = number;
            Subgraph::Node& node = graph.addNode(rules_, shown(number, key), distance);
            const Inquiry inquiry = oracle_.ask(node.position);
            node.value = inquiry.value();
            graph.note(node.value.doubt());
            if (withEdges && !node.isCut) addEdges(graph, number, inquiry);
          });
    }
    return graph;
  }

  GraphParts::Size size;

 private:
  struct Part {
    int layer;
    std::size_t firstPage;
    std::size_t endPage;
  };

  Position keyOf(const Position& position) const {
    return request_.fold ? position.canonical(rules_.board) : position;
  }
  Position shown(std::uint32_t number, const Position& key) const {
    return number == 0 ? request_.root : key;
  }

  void addEdges(Subgraph& graph, std::uint32_t source, const Inquiry& inquiry) const {
    const Position& position = graph.nodes.back().position;
    const auto valued = request_.bestOnly ? mapped(graph.movesKept(oracle_, position),
                                                   [&](Move move) { return inquiry.valued(move); })
                                          : inquiry.moves();
    for (const ValuedMove& each : valued) {
      const Position next = play(rules_, position, each.move);
      const Position key = keyOf(next);
      const std::uint32_t target = numbers_.numberOf(key);
      graph.note(each.value.doubt());
      graph.addEdge({.source = source,
                     .target = target,
                     .move = each.move,
                     .value = each.value,
                     .givesImage = shown(target, key) != next});
    }
  }

  void meetTargets(const Position& position) {
    targets_.clear();
    for (const Move move : asked_.movesKept(oracle_, position)) {
      const Position key = keyOf(play(rules_, position, move));
      if (request_.fold && std::ranges::count(targets_, key) > 0) continue;
      targets_.push_back(key);
      numbers_.meet(key);
    }
    size.edges += targets_.size();
  }

  void expand(int layer, const std::function<void(GraphParts::Size)>& onGrowth) {
    std::size_t nodes = nodesInPart;
    for (std::size_t page = 0, pages = numbers_.pages(); page < pages; ++page) {
      bool startsPart = nodes >= nodesInPart;
      numbers_.forEachOn(layer, page, [&](std::uint32_t number, const Position& key) {
        if (std::exchange(startsPart, false)) {
          parts_.push_back({layer, page});
          nodes = 0;
        }
        ++nodes;
        parts_.back().endPage = page + 1;
        if (request_.depth != layer) meetTargets(shown(number, key));
      });
      if (size.edges < nextReport_) continue;
      nextReport_ += edgesBetweenReports;
      requireRoom();
      onGrowth({numbers_.count(), size.edges});
    }
  }

  // A graph that has grown so far and has no bound goes on to fill most of the sectors after it.
  void requireRoom() const {
    const std::uint64_t images = request_.fold ? rules_.board.symmetries().size() : 1;
    const std::uint64_t likely = request_.depth || request_.bestOnly
                                     ? 0
                                     : positionsAfterRoot_ / images * sizeof(std::uint32_t);
    if (std::max(numbers_.bytes(), likely) <= mostBytes_) return;
    throw InputError(fmt::format("this graph of {} is too large: numbering its positions takes "
                                 "more than the {} of memory that it may use",
                                 printable(rules_.label()), byteSize(mostBytes_)),
                     Remedy::smallerGraph);
  }

  const Oracle oracle_;
  const Rules& rules_ = oracle_.rules();
  const GraphRequest request_;
  const std::uint64_t mostBytes_ = std::min(availableMemory() / 3 * 2, PositionNumbers::mostBytes);
  const std::uint64_t positionsAfterRoot_ = positionsAfter(rules_, Sector::of(request_.root));
  PositionNumbers numbers_{rules_, request_.fold};
  std::vector<Part> parts_;
  Subgraph asked_ = {.request = request_};
  std::vector<Position> targets_;
  std::uint64_t nextReport_ = edgesBetweenReports;
};

}  // namespace

GraphParts GraphParts::of(Subgraph whole) {
  const auto shared = std::make_shared<const Subgraph>(std::move(whole));
  return {.size = {shared->nodes.size(), shared->edges.size()},
          .head = {.request = shared->request,
                   .nodes = {shared->nodes.front()},
                   .roundOfDraws = shared->roundOfDraws},
          .count = 1,
          .part = [shared](std::size_t /*index*/, bool /*withEdges*/) { return *shared; }};
}

GraphParts GraphParts::numbered(const Oracle& oracle, const GraphRequest& request,
                                const std::function<void(Size)>& onGrowth) {
  const auto graph = std::make_shared<const NumberedGraph>(oracle, request, onGrowth);
  return {
      .size = graph->size,
      .head = graph->part(0, false),
      .count = graph->parts(),
      .part = [graph](std::size_t index, bool withEdges) { return graph->part(index, withEdges); }};
}

void GraphParts::forEach(bool withEdges,
                         const std::function<std::function<void()>(const Subgraph&)>& prepare) {
  struct Prepared {
    Subgraph graph;
    std::function<void()> finish;
  };
  std::vector<Prepared> underWay(2 * static_cast<std::size_t>(Threads::count()));
  std::uint64_t edges = 0;
  const auto work = [&](std::size_t index) {
    Prepared& its = underWay[index % underWay.size()];
    its.graph = part(index, withEdges);
    its.finish = prepare(its.graph);
  };
  Threads().forEachInOrder(count, underWay.size(), work, [&](std::size_t index) {
    const Prepared& its = underWay[index % underWay.size()];
    its.finish();
    head.note(its.graph.doubt);
    edges += its.graph.edges.size();
    if (withEdges && onProgress)
      onProgress(static_cast<double>(edges + 1) / static_cast<double>(size.edges + 1));
  });
}

}  // namespace morris
