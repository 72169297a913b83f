#include "outcomes/verdict.h"

#include <algorithm>

#include "base/text.h"

namespace morris {
namespace {

/// Applies the draw rules of one question to grades.
class DrawRules {
 public:
  DrawRules(GradeSearch& search, const Question& question) : search_(search), question_(question) {}

  /// With the clock at 0, and no history.
  Outcome outcomeOf(Grade grade) const {
    const bool isSpoilt = question_.moveLimit && std::abs(grade) == spoiltWin;
    return isSpoilt ? Outcome::draw : classicalOutcome(grade);
  }

  bool fitsClock(Grade grade) const { return !question_.moveLimit || scale_.stretchOf(grade) <= pliesLeft(); }

  /// Whether the winner may have to avoid a position. He only passes through those that he wins.
  bool mayRepeat(Outcome outcome, bool countsPresent) const {
    return std::ranges::any_of(question_.drawnOnReturn, [&](const Position& seen) {
      if (seen == position() && !countsPresent) return false;
      const Outcome its = outcomeOf(search_.gradeOf(seen));
      return outcome == (seen.toMove == position().toMove ? its : opposite(its));
    });
  }

  MoveVerdict verdictOn(Move move) const {
    const Grade grade = search_.gradeOf(position(), move);
    return {{valueOf(move, grade), grade}, move};
  }

 private:
  const Position& position() const { return question_.turn.position; }
  int pliesLeft() const { return question_.moveLimit.value_or(Value::endless) - question_.clock; }

  Worth valueOf(Move move, Grade grade) const {
    const Outcome outcome = outcomeOf(grade);
    const Position next = play(position(), move);
    if (outcome == Outcome::draw || !move.isReversible() || endingOf(search_.file().rules(), next))
      return Worth::withoutLength(outcome);
    const bool isOutOfTime = pliesLeft() <= 1 || (scale_.isSlow(grade) && !fitsClock(grade));
    if (isOutOfTime || std::ranges::binary_search(question_.drawnOnReturn, next))
      return Value::draw();
    if (fitsClock(grade) && !mayRepeat(outcome, true)) return Worth::withoutLength(outcome);
    return Worth::orDraw({outcome}, Doubt::noLengths);
  }

  GradeSearch& search_;
  const Question& question_;
  GradeScale scale_ = search_.file().scale();
};

}  // namespace

std::vector<MoveVerdict> verdictsOnMoves(GradeSearch& search, const Question& question) {
  if (question.isDrawn) return {};
  const DrawRules drawRules(search, question);
  return mapped(question.turn.moves(search.file().rules()),
                [&](Move move) { return drawRules.verdictOn(move); });
}

Verdict verdictOn(GradeSearch& search, const Question& question) {
  const Position& position = question.turn.position;
  if (question.turn.owesCapture()) {
    return std::ranges::max(verdictsOnMoves(search, question), {}, &Verdict::grade);
  }
  const Grade grade = search.gradeOf(position);
  if (question.isDrawn) return {Value::draw(), grade};
  if (const auto ending = endingOf(search.file().rules(), position))
    return {finalValue(search.file().rules(), *ending), grade};
  const DrawRules drawRules(search, question);
  const Outcome outcome = drawRules.outcomeOf(grade);
  // A winner never needs to come back to where he is.
  if (outcome == Outcome::draw ||
      (drawRules.fitsClock(grade) && !drawRules.mayRepeat(outcome, false))) {
    return {Worth::withoutLength(outcome), grade};
  }
  return {std::ranges::max(verdictsOnMoves(search, question), {}, &Verdict::value).value, grade};
}

}  // namespace morris
