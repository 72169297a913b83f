#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "graph/game_graph.h"

namespace morris {

/// The strongly connected components of a graph.
struct Components {
  std::size_t count = 0;
  std::size_t cyclic = 0;           ///< those of more than one position
  std::size_t cyclicPositions = 0;  ///< the positions that can come again
  std::size_t largest = 0;
};

/// A position, and a shortest way to it.
struct Example {
  Position position;
  std::vector<Move> after;
};

struct Cycle {
  Example start;
  std::vector<Move> moves;
};

/// The wins of one depth.
struct DeepWin {
  int plies = 0;
  std::size_t positions = 0;
  Example example;  ///< none is nearer the root
};

/// What the moves of a listed game tell beyond its values.
struct GraphShape {
  std::size_t positions = 0;
  std::size_t moves = 0;
  std::size_t classes = 0;  ///< positions up to symmetry
  std::size_t finished = 0;
  Components components;
  /// Of the moves from a draw to a draw. Its cyclic positions are the drawn core.
  Components drawn;
  /// The positions of the drawn core that play from the root reaches without a mistake.
  std::size_t coreInPerfectPlay = 0;
  std::optional<Cycle> shortestCycle;
  std::vector<DeepWin> deepestWins;  ///< the three greatest depths, the deepest first
};

GraphShape shapeOf(const Board& board, const GameGraph& graph);

}  // namespace morris
