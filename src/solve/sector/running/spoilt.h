#pragma once

// A win or a loss is spoilt if the move limit makes a draw of it. Once a sector is solved, that is
// all that other sectors need to know of its stretches, so its table of values has it as a mark.

#include "solve/sector/passes/engine.h"

namespace morris {

/// Sets all the marks of a table of values, by the table of its stretches.
void markSpoilt(const Engine& engine, const SolvedTable& values, const SolvedTable& stretches);

// Where no man can step, every move is the last ply of its stretch. The values and their marks then
// tell the stretches, and no table of those is needed.

/// Of a position that is not spoilt.
constexpr Score lastPlyScore(Score value) {
  constexpr Score win = scoreOf(storedForm(Stretch::win(1)));
  constexpr Score loss = scoreOf(storedForm(Stretch::loss(1)));
  const Score ifNotWon = value < leftOutScore ? std::min(value, loss) : value;
  return value > drawScore ? win : ifNotWon;
}

/// The counts of those stretches, given the `counts` of the values.
ScoreCounts countLastPlies(const Engine& engine, const SolvedTable& values,
                           const ScoreCounts& counts);
/// Their table all the same, for steps that lead into the sector.
void fillWithLastPlies(const SolvedTable& stretches, const SolvedTable& values);

}  // namespace morris
