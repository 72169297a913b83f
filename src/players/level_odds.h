#pragma once

#include <vector>

#include "players/levels.h"

namespace morris {

/// The chances of a level that plays one colour against a player who picks any legal move alike.
struct LevelOdds {
  Level level = Level::easy;
  Colour colour = Colour::white;
  double win = 0;
  double draw = 0;
  double loss = 0;
};

/// For each level, as White and then as Black, summed over every possible game. The move limit
/// applies, but repetition does not: it depends on the whole history, of which there are too many.
/// Throws InputError unless lines win, the positions can be listed and every game ends.
std::vector<LevelOdds> oddsAgainstRandom(const Oracle& oracle);

}  // namespace morris
