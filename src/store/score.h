#pragma once

#include <array>
#include <cstdint>

#include "game/value.h"

namespace morris {

/// A value in one byte, in the order of Value, so that the best of several is their maximum:
///
///     0        1        ...  127        128    129       ...  254      255
///     loss 0   loss 2   ...  loss 254   draw   win 253   ...  win 3    win 1
using Score = std::uint8_t;

inline constexpr Score drawScore = 128;
inline constexpr Score instantWinScore = 255;

/// One ply more than the longest loss would pass for a draw, so a game that gets past this depth is
/// refused.
inline constexpr int maxPlies = 252;

constexpr Score scoreOf(Value value) {
  if (value.isDraw()) return drawScore;
  return static_cast<Score>(value.isWin() ? 255 - value.plies / 2 : value.plies / 2);
}

constexpr Value valueOf(Score score) {
  if (score == drawScore) return Value::draw();
  return score > drawScore ? Value::win(2 * (255 - score) + 1) : Value::loss(2 * score);
}

/// Value::forPreviousMover() on scores. It is never 0.
constexpr Score forPreviousMover(Score score) {
  return static_cast<Score>(255 - score + (score >> 7));
}

/// Undoes forPreviousMover().
constexpr Score forNextMover(Score score) {
  return static_cast<Score>((score > drawScore ? 255 : 256) - score);
}

/// How many of a sector's arrangements have each score, with no symmetry removed.
using ScoreCounts = std::array<std::uint64_t, 256>;

}  // namespace morris
