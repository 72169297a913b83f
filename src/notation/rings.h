#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "game/board.h"

namespace morris {

/// The 24 points as Sanmill counts them: the inner ring first, each clockwise from its top middle.
inline constexpr std::array<std::array<std::string_view, 8>, 3> ringPoints = {
    {{"d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5"},
     {"d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6"},
     {"d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7"}}};

/// Whether the board has just those points.
bool hasRings(const Board& board);
/// Whether any join runs neither along a row nor along a column.
bool hasDiagonals(const Board& board);

/// A point as older versions of Sanmill write it: `(ring,place)`, both counted from 1.
struct RingPlace {
  std::string_view text;
  std::optional<std::string_view> name;  ///< none if the numbers are out of range

  /// The one that `text` starts with, if it does.
  static std::optional<RingPlace> atStartOf(std::string_view text);
};

}  // namespace morris
