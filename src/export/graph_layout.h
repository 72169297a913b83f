#pragma once

#include <vector>

#include "analysis/subgraph.h"
#include "export/svg_canvas.h"

namespace morris {

/// Where a graph's parts go: one row for each ply from the root, and each move's label on its edge.
struct GraphLayout {
  /// Both curves are in the form of SvgCanvas::curve(), and run from the source to the target.
  struct Route {
    std::vector<Spot> toLabel;
    Spot label;
    std::vector<Spot> fromLabel;
  };

  Spot size;
  std::vector<Spot> centres;  ///< for each node
  std::vector<Route> routes;  ///< for each edge
};

/// Asks Graphviz. It is given boxes and no text, so the result does not depend on the fonts
/// installed. Throws MachineError if it fails.
GraphLayout layOut(const Subgraph& graph, Spot nodeSize, const std::vector<Spot>& labelSizes);

}  // namespace morris
