#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "values/assessment.h"

namespace morris {

/// How well the computer plays. Where a line captures, Easy and Medium are players of
/// natural_play.h. Where it wins, they are as below.
enum class Level : std::uint8_t {
  easy,    ///< plays any move at all on three turns in four
  medium,  ///< takes an immediate win; otherwise plays any move at all on one turn in five
  hard     ///< always plays a first choice of the ranking
};

inline constexpr std::array allLevels = {Level::easy, Level::medium, Level::hard};

/// "easy", "medium" or "hard".
std::string_view levelName(Level level);
std::optional<Level> levelNamed(std::string_view name);

/// A weight for each of `assessment.moves`: the level plays a move with the chance of its weight
/// over their sum, which is never 0. The game must not be over. Hard needs the traps ranked.
std::vector<int> moveWeights(Level level, const Game& game, const Assessment& assessment);

/// The index of one of the weights, by its share of their sum.
std::size_t drawnBy(std::vector<int> weights, std::uint64_t random);

/// The level's move in a game that is not over. The same seed and game give the same move on every
/// machine, however the game came about.
Move chooseMove(const Oracle& oracle, const Game& game, Level level, std::uint32_t seed);
/// The same from an assessment, as moveWeights() takes it.
Move chooseMove(const Assessment& assessment, const Game& game, Level level, std::uint32_t seed);

}  // namespace morris
