#pragma once

#include <string>
#include <vector>

#include "game/board.h"

namespace morris {

/// Each point's place, counted from the board's bottom left corner. Where `packed`, the unused
/// columns and rows are taken out, which keeps a sparse board small.
std::vector<Place> placesOf(const Board& board, bool packed);
Place farCorner(const std::vector<Place>& places);

struct NamedSymmetry {
  std::string name;  ///< what it does to the drawing: "quarter turn clockwise"
  const Permutation* permutation;
};

/// The board's symmetries: first turns, then mirrors, and last those that are neither.
std::vector<NamedSymmetry> namedSymmetries(const Board& board);

}  // namespace morris
