#include "tables/search.h"

#include <algorithm>
#include <memory>

#include "game/stretch.h"

namespace morris {
namespace {

/// No search of a sound database is deeper, though it placed and took every man.
constexpr int mostDepth = 4 * maxPoints;

}  // namespace

template <class V>
std::optional<V> Search<V>::storedValue(const Position& position) {
  // Only where a line wins do the scores of finished positions mean nothing.
  if (!rules_.captures() || isDecided(rules_, Sector::of(position))) {
    if (const auto ending = endingOf(rules_, position)) return finalValueOf(*ending);
  }
  const auto stored = tables_.lookUp(position, reader_);
  return stored ? std::optional(fromStoredForm<V>(*stored)) : std::nullopt;
}

template <class V>
V Search<V>::value(const Position& position, Window window, int depth) {
  // No line can be better than a win at once, or worse than having lost.
  if (window.alpha >= V::win(1)) return V::win(1);
  if (window.beta <= V::loss(0)) return V::loss(0);
  if (const auto stored = storedValue(position)) return *stored;
  if (depth > mostDepth) {
    tables_.source()->refuse(TableId(tables_.set(), Sector::of(position)).fileName(),
                             "damaged: it has no values");
  }
  return valueByMoves(position, window, depth);
}

template <class V>
V Search<V>::valueByMoves(const Position& position, Window window, int depth) {
  // A list is too large for the stack of a deep search.
  // NOLINTNEXTLINE(modernize-make-unique): that would copy it through the stack
  const std::unique_ptr<const MoveList> list(new MoveList(legalMoves(rules_, position)));
  const MoveList& moves = *list;
  if (moves.empty()) return finalValueOf(endingOf(rules_, position).value_or(Ending::noMove));
  Move& killer = killers_[depth % killers_.size()];
  const Move first = killer;
  V best = Window().alpha;
  const auto isEnough = [&](Move move) {
    const V found = valueOf(position, move, window, depth);
    best = std::max(best, found);
    if (found > window.alpha) killer = move;
    window.alpha = std::max(window.alpha, found);
    return best >= std::min(window.beta, V::win(1));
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

template <class V>
V Search<V>::valueOf(const Position& position, Move move, Window window, int depth) {
  if (const auto limit = tables_.set().stretchLimit()) {
    // A longer stretch counts as a draw, so a bound beyond the limit would tell nothing.
    if (window.beta.isWin()) window.beta = std::max(window.beta, V::win(*limit));
    if (window.alpha.isLoss()) window.alpha = std::min(window.alpha, V::loss(*limit));
  }
  Window next = {.alpha = window.beta.forNextMover(), .beta = window.alpha.forNextMover()};
  if (V::kind == TableKind::stretches && !move.isReversible()) {
    // Only the outcome matters.
    next.alpha = next.alpha < V::draw() ? V::draw().justWorse() : V::draw();
    next.beta = next.beta > V::draw() ? V::draw().justBetter() : V::draw();
  }
  return valueOfMove(rules_, move, value(play(position, move), next, depth + 1));
}

template <class V>
V Search<V>::valueWithin(const Position& position, Move move, RangeOf<V> range) {
  return range.nearest(valueOf(position, move, {.alpha = range.worst, .beta = range.best}, 0));
}

template class Search<Value>;
template class Search<Stretch>;

}  // namespace morris
