#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "values/oracle.h"

namespace morris {

/// A kind of position to practise on.
struct Drill {
  std::string id;
  std::string title;
  Outcome goal = Outcome::win;
  /// Set for an endgame. Any other drill has positions from play, in which just one move will do.
  std::optional<Sector> sector;
};

/// The two kinds of puzzle, and the endgames in which wins worth playing out are not rare.
std::vector<Drill> drillsOf(const Oracle& oracle);

/// Whether just one move of at least three draws, or wins in a few plies but not at once.
Fact isPuzzle(const Rules& rules, const Inquiry& inquiry);
/// Whether it is such a puzzle, with the goal of this drill.
bool isPuzzle(const Oracle& oracle, const Drill& drill, const Position& position);

/// None if a short search finds none. The goal can be reached within the move limit.
std::optional<Position> findPuzzle(const Oracle& oracle, const Drill& drill, std::uint32_t seed);

}  // namespace morris
