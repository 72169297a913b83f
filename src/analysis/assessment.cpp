#include "analysis/assessment.h"

#include <algorithm>
#include <tuple>

#include "analysis/position_walk.h"
#include "base/error.h"

namespace morris {
namespace {

/// Whether best play after `ranked` could pass through a position of this value and side to move.
/// The winner shortens the game with every move, so only nearer wins for the same side qualify.
bool couldPassThrough(const ValuedMove& ranked, Colour mover, Value value, Colour toMove) {
  const Outcome forMover = toMove == mover ? value.outcome : opposite(value.outcome);
  return ranked.move.isReversible() && !ranked.value.isDraw() && forMover == ranked.value.outcome &&
         value.plies < ranked.value.plies;
}

/// By value, then by the replies that lose, then by how few others there are.
void rank(std::vector<ValuedMove>& moves) {
  const auto merit = [](const ValuedMove& ranked) {
    const int safeReplies = ranked.losingReplies > 0 ? ranked.replies - ranked.losingReplies : 0;
    return std::tuple(ranked.value, ranked.losingReplies, -safeReplies);
  };
  std::ranges::sort(moves, [&](const ValuedMove& one, const ValuedMove& other) {
    return merit(one) != merit(other) ? merit(one) > merit(other) : one.move < other.move;
  });
}

/// The positions whose next occurrence draws. None before a placement or capture can come again.
std::vector<Position> drawnOnReturn(const Game& game) {
  std::vector<Position> drawn;
  const auto repetitions = game.repetitions();
  if (!repetitions || (game.position().isPlacing() && game.rules().placesFirst())) return drawn;
  const auto& positions = game.positions();
  const auto recent = std::min<std::ptrdiff_t>(game.quietPlies() + 1, std::ssize(positions));
  std::copy_if(positions.end() - recent, positions.end(), std::back_inserter(drawn),
               [&](const Position& seen) { return game.timesSeen(seen) + 1 >= *repetitions; });
  return drawn;
}

// The winner never needs to visit a position twice, so positions seen less often cannot matter,
// and solving again with the others drawn is exact. Returns whether the values are.
bool applyRepetition(const Oracle& oracle, const Game& game, std::vector<ValuedMove>& moves) {
  const Position& position = game.position();
  const std::vector<Position> drawn = drawnOnReturn(game);
  for (ValuedMove& ranked : moves) {
    if (std::ranges::count(drawn, play(position, ranked.move)) > 0) ranked.value = Value::draw();
  }
  for (const Position& seen : drawn) {
    const Value value = oracle.value(seen);
    for (ValuedMove& ranked : moves) {
      if (couldPassThrough(ranked, position.toMove, value, seen.toMove)) ranked.isInDoubt = true;
    }
  }
  const bool inTheWay = std::ranges::any_of(moves, &ValuedMove::isInDoubt);
  if (!inTheWay || !oracle.isListable()) return !inTheWay;

  const GameGraph& graph = oracle.graph(position);
  std::vector<GameGraph::Node> nodes;
  for (const Position& seen : drawn) {
    if (const auto node = graph.find(seen)) nodes.push_back(*node);
  }
  const std::vector<Value> values = graph.valuesWithDrawn(nodes);
  for (ValuedMove& ranked : moves) {
    if (const auto node = graph.find(play(position, ranked.move))) {
      ranked.value = values[*node].forPreviousMover();
    }
    ranked.isInDoubt = false;
  }
  return true;
}

// Where nothing is captured and all placements come first, a game's length tells whether it meets
// the limit. Elsewhere it tells only that it might. Returns whether all is exact.
bool applyMoveLimit(const Game& game, std::vector<ValuedMove>& moves) {
  const auto limit = game.moveLimit();
  if (!limit) return true;
  bool isExact = true;
  for (ValuedMove& ranked : moves) {
    const int quiet = ranked.move.isReversible() ? game.quietPlies() + 1 : 0;
    const int inHand = play(game.position(), ranked.move).inHand();
    const int placements = game.rules().placesFirst() ? inHand : 0;
    if (ranked.value.isDraw() || quiet + ranked.value.plies - 1 - placements <= *limit) continue;
    if ((!game.rules().captures() && placements == inHand) || quiet >= *limit) {
      ranked.value = Value::draw();
    } else {
      ranked.isInDoubt = true;
      isExact = false;
    }
  }
  return isExact;
}

/// Whether assess() could give a move another value than the table does.
bool historyMatters(const Game& game) {
  const auto limit = game.moveLimit();
  return !drawnOnReturn(game).empty() ||
         (limit && (!game.rules().captures() || game.quietPlies() + 1 >= *limit));
}

void countTraps(const Oracle& oracle, Game& game, ValuedMove& ranked) {
  game.play(ranked.move);
  const MoveList replies = game.legalMoves();
  ranked.replies = static_cast<int>(replies.size());
  if (historyMatters(game)) {
    ranked.losingReplies = static_cast<int>(std::ranges::count_if(
        assess(oracle, game).moves, [](const ValuedMove& reply) { return reply.value.isLoss(); }));
  } else {
    ranked.losingReplies = static_cast<int>(std::ranges::count_if(replies, [&](Move reply) {
      return !oracle.reaches(game.position(), reply, Value::draw());
    }));
  }
  game.undo();
}

/// A best move in an unfinished game that is expected to have `value`. In a large game the first
/// move that keeps the value will do, because valuing them all takes far longer.
ValuedMove nextBest(const Oracle& oracle, const Game& game, Value value, Taste taste) {
  if (taste == Taste::traps && oracle.isListable()) return assessWithTraps(oracle, game).moves[0];
  const Position& position = game.position();
  if (historyMatters(game) || oracle.value(position) != value) return assess(oracle, game).moves[0];
  std::vector<Move> moves = movesByRank(game.rules(), position);
  if (taste == Taste::traps) std::ranges::sort(moves);
  for (const Move move : moves) {
    if (oracle.reaches(position, move, value)) return {move, value};
  }
  throw CheckFailure("a stored value does not follow from its moves");
}

}  // namespace

bool Assessment::isValueCertain() const {
  if (value.isLoss()) return std::ranges::none_of(moves, &ValuedMove::isInDoubt);
  return value.isDraw() || std::ranges::any_of(moves, [&](const ValuedMove& ranked) {
           return ranked.value == value && !ranked.isInDoubt;
         });
}

Assessment assess(const Oracle& oracle, const Game& game, std::optional<Move> begun) {
  Assessment result{.ending = game.ending()};
  if (result.ending) {
    result.value = finalValue(game.rules(), *result.ending);
    result.tableValue = oracle.value(game.position());
    return result;
  }
  result.moves = oracle.moves(game.position(), begun);
  result.repetitionInDoubt = !applyRepetition(oracle, game, result.moves);
  result.repetitionChanged = std::ranges::any_of(
      result.moves, [](const ValuedMove& ranked) { return ranked.value != ranked.tableValue; });
  const std::vector<ValuedMove> withoutLimit = result.moves;
  result.moveLimitInDoubt = !applyMoveLimit(game, result.moves);
  result.moveLimitChanged =
      !std::ranges::equal(result.moves, withoutLimit, {}, &ValuedMove::value, &ValuedMove::value);
  rank(result.moves);
  result.value = result.moves.front().value;
  result.tableValue = std::ranges::max(result.moves, {}, &ValuedMove::tableValue).tableValue;
  return result;
}

Assessment assessWithTraps(const Oracle& oracle, const Game& game, std::optional<Move> begun) {
  Assessment result = assess(oracle, game, begun);
  Game trial = game;
  for (ValuedMove& ranked : result.moves) {
    if (ranked.value.isDraw()) countTraps(oracle, trial, ranked);
  }
  rank(result.moves);
  return result;
}

std::vector<Move> bestLine(const Oracle& oracle, Game game, int length, Taste taste,
                           std::span<const ValuedMove> ranked) {
  std::vector<Move> line;
  Value value = oracle.value(game.position());
  while (std::ssize(line) < length && !game.ending()) {
    const ValuedMove best =
        line.empty() && !ranked.empty() ? ranked[0] : nextBest(oracle, game, value, taste);
    line.push_back(best.move);
    game.play(best.move);
    value = best.value.forNextMover();
  }
  return line;
}

Advice advise(const Oracle& oracle, const Situation& situation, int lineLength) {
  const Game& game = situation.game;
  Advice advice{situation, assessWithTraps(oracle, game, situation.owing), {}, game};
  advice.line = bestLine(oracle, game, lineLength, Taste::traps, advice.assessment.moves);
  for (const Move move : advice.line) advice.afterLine.play(move);
  return advice;
}

}  // namespace morris
