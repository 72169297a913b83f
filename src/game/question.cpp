#include "game/question.h"

#include <algorithm>

namespace morris {

Question::Question(const Rules& rules, const Position& start, int quietPlies)
    : turn{start},
      clock(quietPlies),
      moveLimit(rules.moveLimit),
      isDrawn(moveLimit && clock >= *moveLimit && !endingOf(rules, start)) {
  if (rules.repetitions == 2) drawnOnReturn = {start};
}

Question::Question(const Game& game)
    : turn(game.turn()), clock(game.quietPlies()), moveLimit(game.moveLimit()) {
  const auto ending = game.ending();
  isDrawn = ending && isDrawRule(*ending);
  const auto repetitions = game.repetitions();
  if (!repetitions) return;
  std::ranges::copy_if(
      game.recentPositions(), std::back_inserter(drawnOnReturn),
      [&](const Position& seen) { return game.timesSeen(seen) + 1 >= *repetitions; });
  std::ranges::sort(drawnOnReturn);
  drawnOnReturn.erase(std::ranges::unique(drawnOnReturn).begin(), drawnOnReturn.end());
}

}  // namespace morris
