#pragma once

#include <vector>

#include "game/question.h"
#include "game/worth.h"
#include "outcomes/rating_search.h"

namespace morris {

/// What a file of outcomes says of a position or a move.
struct Forecast {
  Worth value;        ///< for the clock and the history of the question, and with no length
  Rating rating = 0;  ///< with the clock at 0, and no history
};

struct MoveForecast : Forecast {
  Move move{};
};

// A value is undecided where it would take a length to tell what a draw rule does to it. The
// question's move limit must be the file's, or none.

Forecast forecastOf(RatingSearch& search, const Question& question);
/// The best first, and equal ones in the order of legalMoves(). None once the game is over.
std::vector<MoveForecast> forecastsOfMoves(RatingSearch& search, const Question& question);

}  // namespace morris
