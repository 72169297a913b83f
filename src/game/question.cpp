#include "game/question.h"

#include <algorithm>

#include "game/stretch.h"

namespace morris {

Question::Question(const Rules& rules, const Position& start, int quietPlies)
    : turn{start},
      clock(quietPlies),
      hasLimit(rules.hasLimit()),
      pliesLeft(limitIn(rules, start) - clock),
      isDrawn(pliesLeft <= 0 && !endingOf(rules, start)) {
  if (rules.repetitions == 2) drawnOnReturn = {start};
}

Question::Question(const Game& game)
    : turn(game.turn()),
      clock(game.quietPlies()),
      hasLimit(game.hasLimit()),
      pliesLeft(game.moveLimit().value_or(Value::endless) - clock) {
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
