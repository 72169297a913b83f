#include "export/graph_layout.h"

#include <fmt/core.h>
#include <gvc.h>

#include <algorithm>
#include <memory>

#include "base/error.h"

// Defined only in a program that runs under the leak sanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier): the names are the sanitizer's
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_disable();
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_enable();
// NOLINTEND(bugprone-reserved-identifier)

namespace morris {
namespace {

constexpr double pointsPerInch = 72;

/// Graphviz never frees some of what it allocates. While this lives, that is not reported.
class ToleratedLeaks {
 public:
  ToleratedLeaks() {
    if (__lsan_disable != nullptr) __lsan_disable();
  }
  ToleratedLeaks(const ToleratedLeaks&) = delete;
  ToleratedLeaks& operator=(const ToleratedLeaks&) = delete;
  ~ToleratedLeaks() {
    if (__lsan_enable != nullptr) __lsan_enable();
  }
};

/// Graphviz's layout of a DOT text, with the origin at the top left.
class Graphviz {
 public:
  explicit Graphviz(const std::string& dot) {
    agseterr(AGMAX);  // print nothing
    context_.reset(gvContext());
    graph_.reset(agmemread(dot.c_str()));
    if (!graph_ || gvLayout(context_.get(), graph_.get(), "dot") != 0) {
      throw MachineError(
          "Graphviz could not lay out the graph; is its dot plug-in installed? --format dot needs "
          "no layout");
    }
  }
  Graphviz(const Graphviz&) = delete;
  Graphviz& operator=(const Graphviz&) = delete;
  ~Graphviz() { gvFreeLayout(context_.get(), graph_.get()); }

  Spot size() const {
    const boxf frame = GD_bb(graph_.get());
    return {frame.UR.x - frame.LL.x, frame.UR.y - frame.LL.y};
  }

  Spot centre(const std::string& name) const { return spotOf(ND_coord(node(name))); }

  /// The curve of the one edge into a node, or out of it.
  std::vector<Spot> curve(const std::string& name, bool into) const {
    Agedge_t* edge = into ? agfstin(graph_.get(), node(name)) : agfstout(graph_.get(), node(name));
    if (ED_spl(edge) == nullptr) throw MachineError("Graphviz could not route an edge");
    const bezier& spline = *ED_spl(edge)->list;
    std::vector<Spot> spots;
    for (const pointf control : std::span(spline.list, spline.size)) {
      spots.push_back(spotOf(control));
    }
    return spots;
  }

 private:
  Agnode_t* node(std::string name) const { return agnode(graph_.get(), name.data(), 0); }

  Spot spotOf(pointf place) const {
    const boxf frame = GD_bb(graph_.get());
    return {place.x - frame.LL.x, frame.UR.y - place.y};
  }

  ToleratedLeaks leaks_;
  std::unique_ptr<GVC_t, int (*)(GVC_t*)> context_{nullptr, gvFreeContext};
  std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph_{nullptr, agclose};
};

std::string nodeName(std::size_t node) { return fmt::format("n{}", node); }
std::string labelName(std::size_t edge) { return fmt::format("m{}", edge); }

std::string boxStatement(const std::string& name, Spot size) {
  return fmt::format("{} [width={:.3f} height={:.3f}]\n", name, size.x / pointsPerInch,
                     size.y / pointsPerInch);
}

int descent(const Subgraph& graph, const Subgraph::Edge& edge) {
  return graph.nodes[edge.target].distance - graph.nodes[edge.source].distance;
}

// A label is a box of its own on a row between two plies. An edge that climbs is given upside down
// and at its full length, so that no edge pulls a position out of its row.
std::string skeleton(const Subgraph& graph, Spot nodeSize, const std::vector<Spot>& labelSizes) {
  std::string dot = R"(digraph {
graph [nodesep=0.11 ranksep=0.24 nslimit=20]
node [shape=box fixedsize=true label=""]
edge [dir=none]
)";
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    dot += boxStatement(nodeName(node), nodeSize);
  }
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    const Subgraph::Edge& edge = graph.edges[index];
    const std::string label = labelName(index);
    dot += boxStatement(label, labelSizes[index]);
    if (const int rows = descent(graph, edge); rows > 0) {
      dot += fmt::format("{0}:s -> {1}:n [weight=2]\n{1}:s -> {2}:n [weight=8]\n",
                         nodeName(edge.source), label, nodeName(edge.target));
    } else {
      dot += fmt::format("{0} -> {1}:n [minlen={3}]\n{1}:s -> {2}\n", nodeName(edge.target), label,
                         nodeName(edge.source), -2 * rows - 1);
    }
  }
  return dot + "}\n";
}

}  // namespace

GraphLayout layOut(const Subgraph& graph, Spot nodeSize, const std::vector<Spot>& labelSizes) {
  const Graphviz graphviz(skeleton(graph, nodeSize, labelSizes));
  GraphLayout layout{.size = graphviz.size()};
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    layout.centres.push_back(graphviz.centre(nodeName(node)));
  }
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    const std::string label = labelName(index);
    const bool descends = descent(graph, graph.edges[index]) > 0;
    GraphLayout::Route route{.toLabel = graphviz.curve(label, descends),
                             .label = graphviz.centre(label),
                             .fromLabel = graphviz.curve(label, !descends)};
    if (!descends) {
      std::ranges::reverse(route.toLabel);
      std::ranges::reverse(route.fromLabel);
    }
    layout.routes.push_back(std::move(route));
  }
  return layout;
}

}  // namespace morris
