#pragma once

// Slow to compile: include it only where a Boost.Graph algorithm runs.

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "graph/game_graph.h"

namespace morris {

/// The vertices are a GameGraph's nodes, and the edges its moves.
struct BoostGraph {
  using Type = boost::compressed_sparse_row_graph<boost::bidirectionalS, boost::no_property,
                                                  boost::no_property, boost::no_property,
                                                  GameGraph::Node, std::uint32_t>;
  Type graph;
};

}  // namespace morris
