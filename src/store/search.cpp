#include "store/search.h"

#include <algorithm>
#include <memory>

#include "game/stretch.h"

namespace morris {
namespace {

/// No search of a sound database is deeper, though it placed and took every man.
constexpr int mostDepth = 4 * maxPoints;

}  // namespace

Window Window::around(ValueRange range) {
  return {.alpha = range.worst.justWorse(), .beta = range.best.justBetter()};
}

std::optional<Value> Search::storedValue(const Position& position) {
  // Only where a line wins do the scores of finished positions mean nothing.
  if (!rules_.captures() || isDecided(rules_, Sector::of(position))) {
    if (const auto ending = endingOf(rules_, position)) return finalValue(rules_, *ending);
  }
  return tables_.lookUp(position, reader_);
}

Value Search::value(const Position& position, Window window, int depth) {
  // No line can be better than a win at once, or worse than having lost.
  if (window.alpha >= Value::win(1)) return Value::win(1);
  if (window.beta <= Value::loss(0)) return Value::loss(0);
  if (const auto stored = storedValue(position)) return *stored;
  if (depth > mostDepth) {
    refuseTable(tables_.folder() / TableId(rules_, Sector::of(position)).fileName(),
                "damaged: it has no values");
  }
  return valueByMoves(position, window, depth);
}

Value Search::valueByMoves(const Position& position, Window window, int depth) {
  // A list is too large for the stack of a deep search.
  // NOLINTNEXTLINE(modernize-make-unique): that would copy it through the stack
  const std::unique_ptr<const MoveList> list(new MoveList(legalMoves(rules_, position)));
  const MoveList& moves = *list;
  if (moves.empty()) return finalValue(rules_, endingOf(rules_, position).value_or(Ending::noMove));
  Move& killer = killers_[depth % killers_.size()];
  const Move first = killer;
  Value best = Window::open().alpha;
  const auto isEnough = [&](Move move) {
    const Value found = valueOf(position, move, window, depth);
    best = std::max(best, found);
    if (found > window.alpha) killer = move;
    window.alpha = std::max(window.alpha, found);
    return best >= std::min(window.beta, Value::win(1));
  };
  if (moves.contains(first) && isEnough(first)) return best;
  // Captures are the likeliest to cut the search short, but where the next sector is stored, all
  // the quiet moves together cost one block and each capture another.
  const Sector sector = Sector::of(position);
  const Sector next = sector.after(canStep(rules_, sector) ? Action::step : Action::place);
  const bool capturesFirst = tables_.values(next) == nullptr;
  for (const bool captures : {capturesFirst, !capturesFirst}) {
    for (const Move move : moves) {
      if (move.isCapture() == captures && move != first && isEnough(move)) return best;
    }
  }
  return best;
}

Value Search::valueOf(const Position& position, Move move, Window window, int depth) {
  if (const auto limit = rules_.tableLimit) {
    // A longer stretch counts as a draw, so a bound beyond the limit would tell nothing.
    if (window.beta.isWin()) window.beta = std::max(window.beta, Value::win(*limit));
    if (window.alpha.isLoss()) window.alpha = std::min(window.alpha, Value::loss(*limit));
  }
  Window next = {.alpha = window.beta.forNextMover(), .beta = window.alpha.forNextMover()};
  if (rules_.tableLimit && !move.isReversible()) {
    // Only the outcome matters.
    next.alpha = next.alpha < Value::draw() ? Value::draw().justWorse() : Value::draw();
    next.beta = next.beta > Value::draw() ? Value::draw().justBetter() : Value::draw();
  }
  return valueOfMove(rules_.tableLimit, move, value(play(position, move), next, depth + 1));
}

Value Search::valueWithin(const Position& position, Move move, ValueRange range) {
  return range.nearest(valueOf(position, move, {.alpha = range.worst, .beta = range.best}, 0));
}

}  // namespace morris
