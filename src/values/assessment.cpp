#include "values/assessment.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "values/traps.h"

namespace morris {
namespace {

/// By value, and then by the trap. Of two wins with the same bound, one that is sure to take no
/// longer comes first.
void rank(const Game& game, Assessment& assessment) {
  std::vector<ValuedMove>& moves = assessment.moves;
  const auto merit = [&](const ValuedMove& ranked) {
    const Trap& trap = ranked.trap;
    const bool captures = game.rules().captures();
    const bool needsDrawRule = captures && ranked.value.isDraw() && ranked.tableValue.isLoss();
    const bool mayLag = ranked.value.isWin() && ranked.value.mayTakeLonger();
    return std::tuple(ranked.value, !mayLag, !needsDrawRule,
                      captures ? std::pair(trap.risk, 0) : trap.byCount());
  };
  std::ranges::sort(moves, [&](const ValuedMove& one, const ValuedMove& other) {
    return merit(one) != merit(other) ? merit(one) > merit(other) : one.move < other.move;
  });
  assessment.firstChoices = std::ranges::count(moves, merit(moves.front()), merit);
}

Assessment assessmentOf(const Game& game, std::vector<ValuedMove> moves) {
  Assessment result = {
      .value = bestOf(moves).value,
      .tableValue = std::ranges::max(moves, {}, &ValuedMove::tableValue).tableValue,
      .moves = std::move(moves)};
  rank(game, result);
  return result;
}

/// The first choices, given what the inquiry about the game has found to be best.
std::vector<Move> firstAmong(const Oracle& oracle, const Game& game, const Inquiry& inquiry,
                             const BestMoves& best) {
  // Looking up a move again is slow, and the table's draws come before those that it loses.
  const auto valued = [&](Move move) {
    return best.value.isDraw() ? inquiry.valuedUpToDraw(move) : inquiry.valued(move);
  };
  Assessment result =
      assessmentOf(game, best.moves.empty() ? inquiry.moves() : mapped(best.moves, valued));
  if (result.value.isDraw() && result.moves.size() > 1) rankTraps(oracle, game, result);
  return mapped(std::span(result.moves).first(result.firstChoices), &ValuedMove::move);
}

/// A best move in an unfinished game, unless its value is undecided.
std::optional<Move> nextBest(const Oracle& oracle, const Game& game, Taste taste) {
  const Inquiry inquiry = oracle.ask(game);
  const BestMoves best = inquiry.best();
  if (!best.value.isDecided()) return std::nullopt;
  if (best.moves.empty()) throw CheckFailure("a stored value does not follow from its moves");
  if (taste == Taste::traps) return firstAmong(oracle, game, inquiry, best).front();
  const std::vector<Move> byRank = movesByRank(game.rules(), game.position());
  return *std::ranges::find_first_of(byRank, best.moves);
}

/// The plies of a fastest line up to its first placement or capture, or else all of them.
int firstStretchOf(const Oracle& oracle, Game game) {
  while (!game.ending() && game.quietPlies() == std::ssize(game.moves())) {
    game.play(firstChoices(oracle, game).front());
  }
  return static_cast<int>(game.moves().size());
}

Assessment assessed(const Inquiry& inquiry, const Game& game) {
  const auto ending = game.ending();
  if (!ending) return assessmentOf(game, inquiry.moves());
  return {.ending = ending, .value = inquiry.value(), .tableValue = inquiry.tableValue()};
}

Assessment withTraps(const Oracle& oracle, const Game& game, Assessment assessment) {
  if (assessment.ending) return assessment;
  findTraps(oracle, game, assessment.moves, TrapDetail::toShow);
  rank(game, assessment);
  return assessment;
}

Value valueInSight(const Rules& rules, const Position& position, int plies) {
  if (const auto ending = endingOf(rules, position)) return finalValue(rules, *ending);
  if (plies == 0) return Value::draw();
  Value best = Value::loss(0);
  for (const Move move : legalMoves(rules, position))
    best = std::max(best,
                    valueInSight(rules, play(rules, position, move), plies - 1).forPreviousMover());
  return best;
}

}  // namespace

std::optional<int> Assessment::stretch() const {
  if (!value.plies()) return std::nullopt;
  std::optional<Value> best;
  for (const ValuedMove& ranked : moves) {
    if (!ranked.stretch || ranked.value.least() != value.least()) continue;
    best = std::max(best, std::optional(Value{value.least(), *ranked.stretch}));
  }
  return best ? std::optional(best->plies) : std::nullopt;
}

Assessment assess(const Oracle& oracle, const Game& game) {
  return assessed(oracle.ask(game), game);
}

Assessment assessBySight(const Game& game) {
  return assessmentOf(game, mapped(game.legalMoves(), [&](Move move) {
                        const Value value =
                            valueInSight(game.rules(), play(game.rules(), game.position(), move), 2)
                                .forPreviousMover();
                        return ValuedMove{.move = move, .value = value, .tableValue = value};
                      }));
}

void rankTraps(const Oracle& oracle, const Game& game, Assessment& assessment) {
  findTraps(oracle, game, assessment.moves, TrapDetail::toRank);
  rank(game, assessment);
}

Assessment assessWithTraps(const Oracle& oracle, const Game& game) {
  return withTraps(oracle, game, assess(oracle, game));
}

std::vector<Move> firstChoices(const Oracle& oracle, const Game& game) {
  const Inquiry inquiry = oracle.ask(game);
  return firstAmong(oracle, game, inquiry, inquiry.best());
}

std::vector<Move> bestLine(const Oracle& oracle, Game game, int length, Taste taste,
                           std::span<const ValuedMove> ranked) {
  std::vector<Move> line;
  if (!ranked.empty() && !ranked[0].value.isDecided()) return line;
  while (std::ssize(line) < length && !game.ending()) {
    const auto move =
        line.empty() && !ranked.empty() ? ranked[0].move : nextBest(oracle, game, taste);
    if (!move) break;
    line.push_back(*move);
    game.play(*move);
  }
  return line;
}

Advice advise(const Oracle& oracle, const Situation& situation, int lineLength) {
  const Game& game = situation.game;
  const Inquiry inquiry = oracle.ask(game);
  Advice advice{situation, withTraps(oracle, game, assessed(inquiry, game)), {}, game};
  Assessment& assessment = advice.assessment;
  for (ValuedMove& ranked : assessment.moves) {
    if (ranked.value.plies()) ranked.stretch = inquiry.stretchOf(ranked.move);
  }
  advice.line = bestLine(oracle, game, lineLength, Taste::traps, assessment.moves);
  for (const Move move : advice.line) advice.afterLine.play(move);
  if (!assessment.ending && assessment.value.isDraw() && game.rules().captures() &&
      !situation.owesCapture() &&
      !std::ranges::max(assessment.moves, {}, &ValuedMove::withoutLimit).withoutLimit.isDraw()) {
    advice.spoiltStretch =
        firstStretchOf(oracle, Game::withoutDrawRules(game.rules(), game.position()));
  }
  return advice;
}

void explainMistakes(const Oracle& oracle, Advice& advice) {
  const Game& game = advice.situation.game;
  std::vector<Move> moves;
  for (const ValuedMove& ranked : advice.assessment.moves) {
    if (isMistake(advice.assessment.value, ranked.value)) moves.push_back(ranked.move);
  }
  std::vector<std::optional<Refutation>> found(moves.size());
  const auto refute = [&](std::size_t item, int /*thread*/) {
    Game after = game;
    after.play(moves[item]);
    found[item] = refutationOf(oracle, std::move(after));
  };
  oracle.threads.forEachSharedIf(!oracle.isListable(), moves.size(), refute);
  for (std::size_t item = 0; std::optional<Refutation>& each : found) {
    const Move move = moves[item++];
    if (each) advice.mistakes.push_back({move, std::move(*each)});
  }

  const auto last = advice.situation.lastMove();
  if (!last || advice.situation.owesCapture()) return;
  Game before = game;
  before.undo();
  const Inquiry inquiry = oracle.ask(before);
  if (!isMistake(inquiry.value(), inquiry.valued(*last).value)) return;
  if (auto why = refutationOf(oracle, game)) advice.lastMistake = {*last, std::move(*why)};
}

}  // namespace morris
