#include "outcomes/picker.h"

#include <algorithm>

#include "base/text.h"
#include "game/lookahead.h"
#include "game/tactics.h"

namespace morris {
namespace {

bool endsStretchWon(const MoveForecast& forecast) {
  return forecast.value.isWin() && !forecast.move.isReversible();
}

/// While men are placed, every stretch is one ply. Near the end of that, this looks on to the first
/// that is longer.
Rating ratingOnceMoving(RatingSearch& ratings, const Position& position) {
  constexpr int mostPlacements = 3;
  const Rules& rules = ratings.file().rules();
  if (!rules.placesFirst() || !position.isPlacing() || position.inHand() > mostPlacements ||
      endingOf(rules, position)) {
    return ratings.ratingOf(position);
  }
  const Rating nearWin = ratings.file().scaleAt(position).nearWin();
  Rating best = -nearWin;
  for (const Move move : movesByRank(rules, position)) {
    best = std::max(best, -ratingOnceMoving(ratings, play(rules, position, move)));
    if (best == nearWin) break;
  }
  return best;
}

/// A guess at how good it is to move to `next`. A winner who cannot see his way must above all not
/// go back, or let the loser do so.
int promiseOf(const Game& game, const Position& next, bool mayWin) {
  constexpr int costOfReturn = 1000;
  const Lookahead lookahead = {game.rules(), 10, 10};
  const int standing = -lookahead.score(next, 2);
  if (!mayWin) return standing;
  int seenAfter = 0;
  for (const Move reply : legalMoves(game.rules(), next))
    seenAfter = std::max(seenAfter, game.timesSeen(play(game.rules(), next, reply)));
  return standing - costOfReturn * (game.timesSeen(next) + (seenAfter > 1 ? 8 : seenAfter));
}

}  // namespace

struct Picker::Choice {
  MoveForecast forecast;
  Position next;
  Rating ahead;  ///< of the stretch that the game will then be in
  int promise;
};

std::vector<Picker::Choice> Picker::bestChoices(const Game& game) {
  const std::vector<MoveForecast> moves = forecastsOfMoves(ratings_, game);
  const MoveForecast& top = moves.front();
  const bool canEndStretch = std::ranges::any_of(moves, endsStretchWon);
  std::vector<Choice> choices;
  for (const MoveForecast& each : moves) {
    const Position next = play(game.rules(), game.position(), each.move);
    if (endsIn(game.rules(), next, Outcome::loss)) return {{each, next}};
    if (canEndStretch ? !endsStretchWon(each)
                      : each.value != top.value || each.rating != top.rating)
      continue;
    choices.push_back({.forecast = each,
                       .next = next,
                       .ahead = canEndStretch ? -ratingOnceMoving(ratings_, next) : each.rating,
                       .promise = promiseOf(game, next, top.value.most() == Outcome::win)});
  }
  std::ranges::sort(choices, std::greater(), [&](const Choice& choice) {
    return std::tuple(choice.ahead, choice.promise, choice.next.waiting * luck_,
                      choice.forecast.move);
  });
  return choices;
}

MoveForecast Picker::pick(const Game& game, std::uint64_t effort) {
  const std::vector<Choice> choices = bestChoices(game);
  const Choice& first = choices.front();
  // A long stretch is in the file, which thus shows the way by itself.
  if (choices.size() == 1 || first.forecast.value.most() != Outcome::win ||
      ratings_.file().scaleAt(first.next).isExact(first.ahead) ||
      !game.rules().mayStep(first.next.moverHand)) {
    return first.forecast;
  }
  const Move move = first.forecast.move;
  const int pliesLeft = (game.hasLimit() ? limitIn(game.rules(), first.next) : Value::endless) -
                        game.quietPliesAfter(move);
  const auto drawn = move.isReversible() ? Question(game).drawnOnReturn : std::vector<Position>();
  const auto found =
      captures_.soonestLost(mapped(choices, &Choice::next), pliesLeft, drawn, effort);
  return choices[found.value_or(0)].forecast;
}

}  // namespace morris
