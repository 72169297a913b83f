#include "export/graph/graphviz.h"

#include <fmt/format.h>
#include <gvc.h>

#include <memory>
#include <string>

#include "base/error.h"

namespace morris {
namespace {

constexpr double pointsPerInch = 72;

std::string dotText(const RowGraph& graph, double gap) {
  // nslimit bounds the time spent on straightening the links of a tangled graph.
  std::string dot = fmt::format(R"(digraph {{
graph [nodesep={:.3f} splines=none nslimit=5 {}]
node [shape=box fixedsize=true label=""]
)",
                                gap / pointsPerInch, graph.keepsOrder ? "ordering=out" : "");
  for (std::size_t box = 0; box < graph.boxes.size(); ++box) {
    dot += fmt::format("{} [width={:.3f}]\n", box, graph.boxes[box].width / pointsPerInch);
  }
  for (const RowGraph::Link& link : graph.links) {
    dot += fmt::format("{} -> {} [weight={}]\n", link.upper, link.lower, link.weight);
  }
  return dot + "}\n";
}

}  // namespace

std::vector<double> arrangeRows(const RowGraph& graph, double gap) {
  agseterr(AGMAX);  // print nothing
  const std::unique_ptr<GVC_t, int (*)(GVC_t*)> context(gvContext(), gvFreeContext);
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> parsed(agmemread(dotText(graph, gap).c_str()),
                                                             agclose);
  if (!parsed || gvLayout(context.get(), parsed.get(), "dot") != 0) {
    throw MachineError("Graphviz could not lay out the graph; is its dot plug-in installed?",
                       Remedy::otherFormat);
  }
  std::vector<double> middles;
  middles.reserve(graph.boxes.size());
  for (std::size_t box = 0; box < graph.boxes.size(); ++box) {
    middles.push_back(ND_coord(agnode(parsed.get(), std::to_string(box).data(), 0)).x);
  }
  gvFreeLayout(context.get(), parsed.get());
  return middles;
}

}  // namespace morris
