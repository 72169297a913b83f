#pragma once

#include "game/situation.h"
#include "outcomes/forecast.h"
#include "values/valued_move.h"

namespace morris {

/// All that `best` says of a position from a file of outcomes.
struct OutcomeAdvice {
  Situation situation;
  Forecast forecast;
  std::vector<MoveForecast> moves;  ///< best first
  /// Those that are sure to keep the outcome. An undecided value has none.
  BestMoves best;

  /// With their values alone.
  std::vector<ValuedMove> valuedMoves() const;
};

OutcomeAdvice advise(RatingSearch& search, const Situation& situation);

/// Throws InputError unless the file can answer under these rules: they must be its own, but may
/// have any repetitions, and may do without the move limit.
void requireRulesOf(const OutcomeFile& file, const Rules& rules);

}  // namespace morris
