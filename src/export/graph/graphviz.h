#pragma once

#include <cstddef>
#include <vector>

namespace morris {

/// Boxes in rows, with links that each lead from a box to one in the next row.
struct RowGraph {
  struct Box {
    int row = 0;
    double width = 0;
  };
  struct Link {
    std::size_t upper = 0;
    std::size_t lower = 0;
    int weight = 1;  ///< how much it matters that the link is upright
  };

  std::vector<Box> boxes;
  std::vector<Link> links;
  bool keepsOrder = false;  ///< whether a box's links must run left to right in the order given
};

/// The middle of each box from the left, as Graphviz's `dot` arranges them. It sees no text, so the
/// result does not depend on the fonts installed. Throws MachineError if it fails.
std::vector<double> arrangeRows(const RowGraph& graph, double gap);

}  // namespace morris
