#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "game/value.h"

namespace morris {

/// A value in one byte, in the order of Value, so that the best of several is their maximum:
///
///     0        1        ...  126         128    129        ...  254      255
///     loss 0   loss 2   ...  loss 252+   draw   win 253+   ...  win 3    win 1
using Score = std::uint8_t;

inline constexpr Score drawScore = 128;
inline constexpr Score instantWinScore = 255;

/// A value of so many plies or more is deep. Its score gives only the outcome, and a DeepList the
/// rest.
inline constexpr int deepPlies = 252;
inline constexpr Score deepLossScore = deepPlies / 2;
inline constexpr Score deepWinScore = 255 - deepLossScore;
/// In a table's file: the value is not stored, and is that of the position's best move.
inline constexpr Score leftOutScore = 127;

constexpr bool isDeep(Score score) { return score == deepLossScore || score == deepWinScore; }

constexpr Score scoreOf(Value value) {
  if (value.isDraw()) return drawScore;
  const int turns = std::min(value.plies, deepPlies) / 2;
  return static_cast<Score>(value.isWin() ? 255 - turns : turns);
}

/// Of a deep score, the shortest value that it stands for.
constexpr Value valueOf(Score score) {
  if (score == drawScore) return Value::draw();
  return score > drawScore ? Value::win(2 * (255 - score) + 1) : Value::loss(2 * score);
}

/// A score counts two plies at a time, since a win takes an odd number and a loss an even one. A
/// stretch may take any, so tables of stretches store each as the value that is twice as long.
constexpr Value storedForm(Stretch stretch) {
  return {stretch.outcome, 2 * stretch.plies + (stretch.isWin() ? 1 : 0)};
}
constexpr Value storedForm(Value value) { return value; }

template <class V>
constexpr V fromStoredForm(Value stored) {
  return {stored.outcome, V::kind == TableKind::stretches ? stored.plies / 2 : stored.plies};
}

/// Stretches of so many plies or more are deep.
inline constexpr int deepStretch = deepPlies / 2;

/// Value::forPreviousMover() on scores. It is never 0. A move into a deep win scores 127, so that
/// the step can be undone; as a position's own score that is a deep loss like any other.
constexpr Score forPreviousMover(Score score) {
  return static_cast<Score>(score < drawScore ? 255 - std::min(score, deepLossScore) : 256 - score);
}

/// Undoes forPreviousMover().
constexpr Score forNextMover(Score score) {
  return static_cast<Score>((score > drawScore ? 255 : 256) - score);
}

// In tables of stretches, forPreviousMover() counts a losing move but not yet a winning one, and
// knows nothing of the limit. These two make up for that, on the score of a best move.

/// Of a placement or a capture, which ends its stretch whatever follows. 0 stands for no move.
constexpr Score settled(Score best) {
  if (best > drawScore) return instantWinScore;
  return best == drawScore ? best : std::min<Score>(best, 1);
}

/// Whether the limit makes a draw of a win or a loss, given the scores without it and with it.
constexpr bool isSpoilt(Score value, Score underLimit) {
  return underLimit == drawScore && value != drawScore;
}

/// The position's own score. A limit of deepStretch or more is left to the deep list.
constexpr Score aged(Score best, int limit) {
  const int own = best > deepWinScore ? best - 1 : best;
  const bool isOver = limit < deepStretch && own > limit && own < 255 - limit;
  return isOver ? drawScore : static_cast<Score>(own);
}

/// How many of a sector's arrangements have each score, with no symmetry removed.
using ScoreCounts = std::array<std::uint64_t, 256>;

constexpr bool hasDeep(const ScoreCounts& counts) {
  return counts[deepLossScore] + counts[deepWinScore] > 0;
}

}  // namespace morris
