#include "values/outcome_advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"

namespace morris {

std::vector<ValuedMove> OutcomeAdvice::valuedMoves() const {
  return mapped(moves, [](const MoveForecast& each) { return ValuedMove{each.move, each.value}; });
}

OutcomeAdvice advise(RatingSearch& search, const Situation& situation) {
  const Question question(situation.game);
  OutcomeAdvice advice = {situation, forecastOf(search, question),
                          forecastsOfMoves(search, question)};
  if (!advice.moves.empty()) advice.best = bestOf(advice.valuedMoves());
  advice.best.value = advice.forecast.value;
  std::ranges::sort(advice.best.moves);
  return advice;
}

void requireRulesOf(const OutcomeFile& file, const Rules& rules) {
  const Rules& own = file.rules();
  if (tableFingerprint(own) != tableFingerprint(rules)) {
    throw InputError(fmt::format("{} holds the outcomes of {}, whose rules are not those of {}",
                                 printable(file.name()), quote(own.name),
                                 printable(rules.label())));
  }
  if (rules.hasLimit() && limitsName(rules) != limitsName(own)) {
    throw InputError(fmt::format(
        "{} holds the outcomes {}, and not those under one of {}", printable(file.name()),
        own.hasLimit() ? "under a move limit of " + limitsText(own) : "with no move limit",
        limitsText(rules)));
  }
}

}  // namespace morris
