#include "analysis/assessment.h"

#include <algorithm>
#include <tuple>

#include "analysis/draw_rules.h"
#include "analysis/position_walk.h"
#include "analysis/traps.h"
#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

/// By value, and then by the trap. A winner who keeps to the fastest moves that the move limit
/// leaves him can go round in circles, so once a repetition is near, he shortens the stretch.
void rank(const Game& game, Assessment& assessment) {
  std::vector<ValuedMove>& moves = assessment.moves;
  const ValuedMove& fastest = *std::ranges::max_element(moves, {}, &ValuedMove::value);
  const bool races = fastest.value.isWin() && fastest.mayTakeLonger && !drawnOnReturn(game).empty();
  const auto merit = [&](const ValuedMove& ranked) {
    const Trap& trap = ranked.trap;
    const int stretch = races && ranked.value.isWin() ? ranked.stretch.value_or(0) : 0;
    const bool captures = game.rules().captures();
    const bool needsDrawRule = captures && ranked.value.isDraw() && ranked.tableValue.isLoss();
    return std::tuple(ranked.value.outcome, -stretch, ranked.value, !needsDrawRule,
                      captures ? std::pair(trap.risk, 0) : trap.byCount());
  };
  std::ranges::sort(moves, [&](const ValuedMove& one, const ValuedMove& other) {
    return merit(one) != merit(other) ? merit(one) > merit(other) : one.move < other.move;
  });
  assessment.value = moves.front().value;
  assessment.firstChoices = std::ranges::count(moves, merit(moves.front()), merit);
}

/// Of these moves alone, which have the table's values.
Assessment assessMoves(const Oracle& oracle, const Game& game, std::vector<ValuedMove> moves) {
  Assessment result{.moves = std::move(moves)};
  applyRepetition(oracle, game, result.moves);
  result.repetitionChanged = std::ranges::any_of(
      result.moves, [](const ValuedMove& ranked) { return ranked.value != ranked.tableValue; });
  const std::vector<ValuedMove> withoutLimit = result.moves;
  result.moveLimitInDoubt = !applyMoveLimit(oracle, game, result.moves);
  result.moveLimitChanged =
      !std::ranges::equal(result.moves, withoutLimit, {}, &ValuedMove::value, &ValuedMove::value);
  // Without its tables, the move limit marks moves too.
  result.repetitionInDoubt = std::ranges::any_of(
      result.moveLimitInDoubt ? withoutLimit : result.moves, &ValuedMove::isInDoubt);
  rank(game, result);
  result.tableValue = std::ranges::max(result.moves, {}, &ValuedMove::tableValue).tableValue;
  return result;
}

/// Whether the draw rules could give a move another value than the table does, if it is a win or
/// a loss of up to so many plies.
bool historyMatters(const Game& game, int plies) {
  const auto limit = game.moveLimit();
  return !drawnOnReturn(game).empty() || (limit && game.quietPlies() + plies > *limit);
}

/// The first of `moves` that keeps the table's value. Valuing them all takes far longer.
Move firstToKeep(const Oracle& oracle, const Position& position, Value value,
                 const std::vector<Move>& moves) {
  const auto keeps = [&](Move move) { return oracle.reaches(position, move, value); };
  if (const auto found = std::ranges::find_if(moves, keeps); found != moves.end()) return *found;
  throw CheckFailure("a stored value does not follow from its moves");
}

/// A best move in an unfinished game.
Move nextBest(const Oracle& oracle, const Game& game, Taste taste) {
  const Position& position = game.position();
  const Value value = oracle.value(position);
  if (value.isDraw() ? taste == Taste::traps : historyMatters(game, value.plies)) {
    return firstChoices(oracle, game).front().move;
  }
  std::vector<Move> moves = movesByRank(game.rules(), position);
  if (taste == Taste::traps) std::ranges::sort(moves);
  return firstToKeep(oracle, position, value, moves);
}

/// The plies of a fastest line up to its first placement or capture, or else all of them.
int firstStretchOf(const Oracle& oracle, Game game) {
  while (!game.ending() && game.quietPlies() == std::ssize(game.moves())) {
    game.play(nextBest(oracle, game, Taste::traps));
  }
  return static_cast<int>(game.moves().size());
}

}  // namespace

bool Assessment::isValueCertain() const {
  if (value.isLoss()) return std::ranges::none_of(moves, &ValuedMove::isInDoubt);
  return value.isDraw() || std::ranges::any_of(moves, [&](const ValuedMove& ranked) {
           return ranked.value == value && !ranked.isInDoubt;
         });
}

Assessment assess(const Oracle& oracle, const Game& game, std::optional<Move> begun) {
  const auto ending = game.ending();
  if (!ending) return assessMoves(oracle, game, oracle.moves(game.position(), begun));
  return {.ending = ending,
          .value = finalValue(game.rules(), *ending),
          .tableValue = oracle.value(game.position())};
}

void rankTraps(const Oracle& oracle, const Game& game, Assessment& assessment) {
  (game.rules().captures() ? estimateRisks : countReplies)(oracle, game, assessment.moves);
  rank(game, assessment);
}

Assessment assessWithTraps(const Oracle& oracle, const Game& game, std::optional<Move> begun) {
  Assessment result = assess(oracle, game, begun);
  if (result.ending) return result;
  rankTraps(oracle, game, result);
  if (game.rules().captures()) countReplies(oracle, game, result.moves);
  return result;
}

std::vector<ValuedMove> firstChoices(const Oracle& oracle, const Game& game,
                                     std::optional<Move> begun) {
  const auto isDrawn = [&] { return oracle.value(game.position()).isDraw(); };
  const auto draws = [&] {
    return mapped(oracle.best(game.position()).moves,
                  [](Move move) { return ValuedMove{move, Value::draw()}; });
  };
  Assessment result = game.rules().captures() && !begun && isDrawn()
                          ? assessMoves(oracle, game, draws())
                          : assess(oracle, game, begun);
  if (result.value.isDraw()) rankTraps(oracle, game, result);
  result.moves.resize(result.firstChoices);
  return result.moves;
}

Game gameAtClock(const Rules& rules, const Position& position, int clock,
                 std::optional<Move> begun) {
  // A capture that is owed has stopped the clock.
  Game game(rules, position, begun ? 0 : clock);
  game.waive(Ending::repetition);
  return game;
}

Assessment assessAtClock(const Oracle& oracle, const Position& position, int clock,
                         std::optional<Move> begun) {
  return assess(oracle, gameAtClock(oracle.rules(), position, clock, begun), begun);
}

std::vector<Move> bestLine(const Oracle& oracle, Game game, int length, Taste taste,
                           std::span<const ValuedMove> ranked) {
  std::vector<Move> line;
  while (std::ssize(line) < length && !game.ending()) {
    line.push_back(line.empty() && !ranked.empty() ? ranked[0].move
                                                   : nextBest(oracle, game, taste));
    game.play(line.back());
  }
  return line;
}

Advice advise(const Oracle& oracle, const Situation& situation, int lineLength) {
  const Game& game = situation.game;
  Advice advice{situation, assessWithTraps(oracle, game, situation.owing), {}, game};
  Assessment& assessment = advice.assessment;
  addStretches(oracle, game, assessment.moves);
  advice.line = bestLine(oracle, game, lineLength, Taste::traps, assessment.moves);
  for (const Move move : advice.line) advice.afterLine.play(move);
  if (assessment.moveLimitChanged && assessment.value.isDraw() && !assessment.tableValue.isDraw() &&
      game.rules().captures() && !situation.owing) {
    advice.spoiltStretch =
        firstStretchOf(oracle, Game::withoutDrawRules(game.rules(), game.position()));
  }
  return advice;
}

}  // namespace morris
