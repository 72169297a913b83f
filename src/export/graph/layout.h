#pragma once

#include <functional>
#include <vector>

#include "drawing/svg_canvas.h"
#include "surveys/subgraph.h"

namespace morris {

/// Where a graph's parts go: one row for each ply from the root, and each move's label on its edge.
struct GraphLayout {
  static constexpr double arrowLength = 6;

  struct Route {
    std::vector<Spot> curve;  ///< for SvgCanvas::curve(); it stops `arrowLength` short of the tip
    Spot label;
    Spot tip;
  };

  Spot size;
  std::vector<Spot> centres;  ///< for each node
  std::vector<Route> routes;  ///< for each edge
};

GraphLayout layOut(const Subgraph& graph, Spot nodeSize,
                   const std::function<Spot(const Subgraph::Edge&)>& labelSize);

}  // namespace morris
