#include "analysis/draw_rules.h"

#include <algorithm>

namespace morris {
namespace {

/// Whether best play after `ranked` could pass through a position of this value and side to move.
/// The winner shortens the game with every move, so only nearer wins for the same side qualify.
bool couldPassThrough(const ValuedMove& ranked, Colour mover, Value value, Colour toMove) {
  const Outcome forMover = toMove == mover ? value.outcome : opposite(value.outcome);
  return ranked.move.isReversible() && !ranked.value.isDraw() && forMover == ranked.value.outcome &&
         value.plies < ranked.value.plies;
}

/// Whether the game would be over in time even if no man were taken on the way.
bool surelyFits(const Game& game, const ValuedMove& ranked, int limit) {
  const int inHand = play(game.position(), ranked.move).inHand();
  const int placements = game.rules().placesFirst() ? inHand : 0;
  return ranked.value.isDraw() ||
         clockAfter(game, ranked.move) + ranked.value.plies - 1 - placements <= limit;
}

/// The moves with their values under limitRules(), and with repetition applied to those.
std::vector<ValuedMove> stretchesOf(const Oracle& stretches, const Game& game,
                                    const std::vector<ValuedMove*>& moves) {
  std::vector<ValuedMove> found;
  found.reserve(moves.size());
  for (const ValuedMove* ranked : moves) {
    found.push_back({ranked->move, stretches.value(game.position(), ranked->move)});
  }
  applyRepetition(stretches, game, found);
  return found;
}

void makeDraw(ValuedMove& ranked) {
  ranked.value = Value::draw();
  ranked.isInDoubt = false;
}

}  // namespace

// None before a placement or capture can come again.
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
// and solving again with the others drawn is exact.
void applyRepetition(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves) {
  const Position& position = game.position();
  const std::vector<Position> drawn = drawnOnReturn(game);
  for (ValuedMove& ranked : moves) {
    if (std::ranges::count(drawn, play(position, ranked.move)) > 0) makeDraw(ranked);
  }
  for (const Position& seen : drawn) {
    const Value value = oracle.value(seen);
    for (ValuedMove& ranked : moves) {
      if (couldPassThrough(ranked, position.toMove, value, seen.toMove)) ranked.isInDoubt = true;
    }
  }
  if (std::ranges::none_of(moves, &ValuedMove::isInDoubt) || !oracle.isListable()) return;

  const GameGraph& graph = oracle.graph(position);
  const std::vector<Value>& values = oracle.valuesWithDrawn(position, drawn);
  for (ValuedMove& ranked : moves) {
    if (const auto node = graph.find(play(position, ranked.move))) {
      ranked.value = valueOfMove(oracle.rules().tableLimit, ranked.move, values[*node]);
    }
    ranked.isInDoubt = false;
  }
}

// Where nothing is captured and all placements come first, a game's length tells whether it meets
// the limit. Elsewhere it tells only that it might, and the stretch tells the rest.
bool applyMoveLimit(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves) {
  const auto limit = game.moveLimit();
  if (!limit) return true;
  std::vector<ValuedMove*> open;
  for (ValuedMove& ranked : moves) {
    if (surelyFits(game, ranked, *limit)) continue;
    const bool isOneStretch =
        !game.rules().captures() &&
        (game.rules().placesFirst() || play(game.position(), ranked.move).inHand() == 0);
    if (isOneStretch || clockAfter(game, ranked.move) >= *limit) {
      makeDraw(ranked);
    } else {
      open.push_back(&ranked);
    }
  }
  const Oracle* tables = open.empty() ? nullptr : oracle.stretches();
  if (tables == nullptr) {
    for (ValuedMove* ranked : open) ranked->isInDoubt = true;
    return open.empty();
  }
  auto next = open.begin();
  for (const ValuedMove& stretch : stretchesOf(*tables, game, open)) {
    ValuedMove& ranked = **next++;
    if (stretch.value.isDraw() || game.quietPlies() + stretch.value.plies > *limit) {
      makeDraw(ranked);
      continue;
    }
    ranked.stretch = stretch.value.plies;
    ranked.mayTakeLonger = true;
    ranked.isInDoubt = ranked.isInDoubt || stretch.isInDoubt;
  }
  return true;
}

void addStretches(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves) {
  std::vector<ValuedMove*> open;
  for (ValuedMove& ranked : moves) {
    if (!ranked.value.isDraw() && !ranked.stretch) open.push_back(&ranked);
  }
  const Oracle* tables = open.empty() || !game.moveLimit() ? nullptr : oracle.stretches();
  if (tables == nullptr) return;
  auto next = open.begin();
  for (const ValuedMove& stretch : stretchesOf(*tables, game, open)) {
    (*next++)->stretch = stretch.value.plies;
  }
}

}  // namespace morris
