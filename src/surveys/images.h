#pragma once

#include <optional>
#include <vector>

#include "game/geometry.h"
#include "game/position.h"

namespace morris {

/// A board's symmetries, and what they make of a position if there is one.
struct Images {
  struct Image {
    NamedSymmetry symmetry;
    Position position;
    std::size_t firstAlike = 0;  ///< the index of the first that gives the same position
  };

  /// `game` must outlive it.
  Images(const Rules& game, std::optional<Position> given);

  std::size_t different() const;

  const Rules& rules;
  std::optional<Position> position;
  std::vector<Image> all;
};

}  // namespace morris
