#include "analysis/annotation.h"

#include <algorithm>

namespace morris {

Mistake AnnotatedMove::mistake() const {
  if (after.outcome == before.outcome) return Mistake::none;
  if (before.isDraw()) return Mistake::drawToLoss;
  return after.isDraw() ? Mistake::winToDraw : Mistake::winToLoss;
}

std::optional<std::size_t> Annotation::turningPoint() const {
  for (std::size_t index = moves.size(); index-- > 0;) {
    if (moves[index].mistake() != Mistake::none) return index;
  }
  return std::nullopt;
}

MistakeCounts Annotation::countsOf(Colour player) const {
  MistakeCounts counts;
  for (const AnnotatedMove& move : moves) {
    if (move.player != player) continue;
    ++counts.moves;
    if (move.mistake() != Mistake::none)
      ++(move.before.isWin() ? counts.winsThrownAway : counts.drawsThrownAway);
  }
  return counts;
}

bool Annotation::isExact() const { return std::ranges::all_of(moves, &AnnotatedMove::isExact); }

Annotation annotate(Adviser& adviser, const Situation& played) {
  Game game = played.game;
  while (!game.moves().empty()) game.undo();
  Annotation annotation;
  for (const Move move : played.game.moves()) {
    const bool isCaptureOnly = played.startsMidMove && game.moves().empty();
    const Assessment assessment =
        adviser.assess(game, isCaptureOnly ? std::optional(move.taking(noPoint)) : std::nullopt);
    annotation.moves.push_back(
        {.move = move,
         .player = game.position().toMove,
         .isCaptureOnly = isCaptureOnly,
         .before = assessment.value,
         .after = std::ranges::find(assessment.moves, move, &RankedMove::move)->value,
         .best = assessment.best(),
         .isExact = assessment.isExact()});
    game.play(move);
  }
  annotation.ending = game.ending();
  annotation.last = game.position();
  annotation.lastValue = adviser.assess(game, played.owing).value;
  return annotation;
}

}  // namespace morris
