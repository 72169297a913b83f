#include "outcomes/forecast.h"

#include <algorithm>

#include "base/text.h"

namespace morris {
namespace {

/// Applies the draw rules of one question to ratings.
class DrawRules {
 public:
  DrawRules(RatingSearch& search, const Question& question)
      : search_(search), question_(question) {}

  /// With the clock at 0, and no history.
  Outcome outcomeOf(Rating rating) const {
    const bool isSpoilt = question_.hasLimit && std::abs(rating) == spoiltWin;
    return isSpoilt ? Outcome::draw : classicalOutcome(rating);
  }

  bool fitsClock(Rating rating) const {
    return !question_.hasLimit || scale_.stretchOf(rating) <= question_.pliesLeft;
  }

  /// Whether the winner may have to avoid a position. He only passes through those that he wins.
  bool mayRepeat(Outcome outcome, bool countsPresent) const {
    return std::ranges::any_of(question_.drawnOnReturn, [&](const Position& seen) {
      if (seen == position() && !countsPresent) return false;
      const Outcome its = outcomeOf(search_.ratingOf(seen));
      return outcome == (seen.toMove == position().toMove ? its : opposite(its));
    });
  }

  MoveForecast forecastOf(Move move) const {
    const Rating rating = search_.ratingOf(position(), move);
    return {{valueOf(move, rating), rating}, move};
  }

 private:
  const Position& position() const { return question_.turn.position; }

  Worth valueOf(Move move, Rating rating) const {
    const Outcome outcome = outcomeOf(rating);
    const Position next = play(search_.file().rules(), position(), move);
    if (outcome == Outcome::draw || !move.isReversible() || endingOf(search_.file().rules(), next))
      return Worth::withoutLength(outcome);
    const bool isOutOfTime =
        question_.pliesLeft <= 1 || (scale_.isExact(rating) && !fitsClock(rating));
    if (isOutOfTime || std::ranges::binary_search(question_.drawnOnReturn, next))
      return Value::draw();
    if (fitsClock(rating) && !mayRepeat(outcome, true)) return Worth::withoutLength(outcome);
    return Worth::orDraw({outcome}, Doubt::noLengths);
  }

  RatingSearch& search_;
  const Question& question_;
  RatingScale scale_ = search_.file().scaleAt(position());
};

}  // namespace

std::vector<MoveForecast> forecastsOfMoves(RatingSearch& search, const Question& question) {
  if (question.isDrawn) return {};
  const DrawRules drawRules(search, question);
  std::vector<MoveForecast> moves = mapped(question.turn.moves(search.file().rules()),
                                           [&](Move move) { return drawRules.forecastOf(move); });
  std::ranges::sort(moves, [](const MoveForecast& one, const MoveForecast& other) {
    return std::tuple(other.value, other.rating, one.move) <
           std::tuple(one.value, one.rating, other.move);
  });
  return moves;
}

Forecast forecastOf(RatingSearch& search, const Question& question) {
  const Position& position = question.turn.position;
  if (question.turn.owesCapture()) return forecastsOfMoves(search, question).front();
  const Rating rating = search.ratingOf(position);
  if (question.isDrawn) return {Value::draw(), rating};
  if (const auto ending = endingOf(search.file().rules(), position))
    return {finalValue(search.file().rules(), *ending), rating};
  const DrawRules drawRules(search, question);
  const Outcome outcome = drawRules.outcomeOf(rating);
  // A winner never needs to come back to where he is.
  if (outcome == Outcome::draw ||
      (drawRules.fitsClock(rating) && !drawRules.mayRepeat(outcome, false))) {
    return {Worth::withoutLength(outcome), rating};
  }
  return {forecastsOfMoves(search, question).front().value, rating};
}

}  // namespace morris
