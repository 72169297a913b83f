#include "tables/search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "game/stretch.h"

namespace morris {
namespace {

/// No search of a sound database is deeper, though it placed and took every man.
constexpr int mostDepth = 4 * maxPoints;

// Each thread keeps what follows from one search to the next, since the next is mostly of a
// position nearby. It can only change how long a search takes.

struct Ply {
  std::vector<Move> open;  ///< the moves that are still to be searched
  /// The last move that was best at this depth. It often is again in the next position.
  Move killer = Move::pass();
};

Ply& plyAt(int depth) {
  thread_local std::vector<Ply> plies(mostDepth + 1);
  return plies[depth];
}

/// What searches have shown of a position. Men can be placed in any order, so many come again.
template <class V>
struct Known {
  std::uint64_t tables = 0;
  Position position;
  RangeOf<V> range;
};

constexpr std::size_t usualPlaces = 4096;
constexpr std::size_t placesAmongBans = 65'536;

template <class V, std::size_t places>
Known<V>& placeFor(const Position& position) {
  thread_local std::vector<Known<V>> known(places);
  return known[placeOfKey(PositionHash()(position), places)];
}

}  // namespace

// On a crowded board both sides may step from mill to mill for many turns, and no table holds any
// of it. A wide window then takes many times longer than asking only "is it at least this?"
// a few times. The value that ignores the bans is the place to start.
template <class V>
template <class Attempt>
V Search<V>::closingIn(Window window, Attempt search) {
  isGuessing_ = true;
  guesses_ = 0;
  V last = search(window);
  isGuessing_ = false;
  if (guesses_ == 0) return last;
  for (RangeOf<V> range;;) {
    const V most = std::min(range.best, window.beta);
    if (range.worst >= most) return range.worst;
    if (range.best <= window.alpha) return range.best;
    const V least = std::max(range.worst, window.alpha).justBetter();
    const V asked = std::min(std::max(last, least), most);
    last = search(Window{asked.justWorse(), asked});
    (last >= asked ? range.worst : range.best) = last;
  }
}

template <class V>
V Search<V>::value(const Position& position, Window window) {
  return closingIn(window, [&](Window asked) { return valueAt(position, asked, 0); });
}

template <class V>
V Search<V>::valueByMoves(const Position& position, Window window) {
  return closingIn(window, [&](Window asked) { return bestOfMoves(position, asked, 0); });
}

template <class V>
V Search<V>::valueWithin(const Position& position, Move move, RangeOf<V> range) {
  return range.nearest(closingIn({.alpha = range.worst, .beta = range.best},
                                 [&](Window asked) { return valueOf(position, move, asked, 0); }));
}

template <class V>
V Search<V>::valueAt(const Position& position, Window window, int depth) {
  // No line can be better than a win at once, or worse than having lost.
  if (window.alpha >= V::win(1)) return V::win(1);
  if (window.beta <= V::loss(0)) return V::loss(0);
  if (const auto stored = tables_.lookUp(position)) return fromStoredForm<V>(*stored);
  if (depth > mostDepth) {
    tables_.source()->refuse(TableId(tables_.set(), Sector::of(position)).fileName(),
                             "damaged: it has no values");
  }
  if (isGuessing_ && position.hasBan()) {
    ++guesses_;
    return valueAt(position.withoutBans(), window, depth + 1);
  }
  Known<V>& place =
      isGuessing_ ? placeFor<V, usualPlaces>(position) : placeFor<V, placesAmongBans>(position);
  const bool isKnown = place.tables == tables_.number() && place.position == position;
  RangeOf<V> range = isKnown ? place.range : RangeOf<V>();
  if (range.worst >= std::min(window.beta, range.best)) return range.worst;
  if (range.best <= window.alpha) return range.best;
  const std::uint64_t guessesBefore = guesses_;
  const V found = position.hasBan() ? valueWithBan(position, window, depth)
                                    : bestOfMoves(position, window, depth);
  if (guesses_ != guessesBefore) return found;
  if (found > window.alpha) range.worst = std::max(range.worst, found);
  if (found < window.beta) range.best = std::min(range.best, found);
  place = {tables_.number(), position, range};
  return found;
}

// A ban only hurts its side, unless having no move could be of use to it. So the value without it
// is a bound. That is worth a look-up, but not a search, which could be as long as this one.
template <class V>
V Search<V>::valueWithBan(const Position& position, Window window, int depth) {
  if (rules_.bansMayRecur()) return valueAmongBans(position, depth);
  const bool hasBound = !rules_.blockedDraws() && !(position.moverBan && position.waitingBan);
  if (const auto stored = hasBound ? tables_.lookUp(position.withoutBans()) : std::nullopt) {
    const V bound = fromStoredForm<V>(*stored);
    if (position.moverBan ? bound <= window.alpha : bound >= window.beta) return bound;
  }
  return bestOfMoves(position, window, depth);
}

// It lists all that quiet moves lead to before the bans run out, and then passes over that list
// until nothing changes, as the solver does over a cycle.
template <class V>
V Search<V>::valueAmongBans(const Position& root, int depth) {
  struct Node {
    Position position;
    V leaving = Window().alpha;  ///< the best of the moves that lead out of the list
    std::vector<std::pair<Move, std::size_t>> steps;
    V value = V::draw();
  };
  std::deque<Node> nodes = {{root}};
  std::map<Position, std::size_t> numbers = {{root, 0}};
  for (std::size_t number = 0; number < nodes.size(); ++number) {
    Node& node = nodes[number];
    if (const auto ending = endingOf(rules_, node.position))
      node.leaving = {finalValue(rules_, *ending).outcome};
    for (const Move move : movesByRank(rules_, node.position)) {
      const Position next = play(rules_, node.position, move);
      if (!move.isReversible() || !next.hasBan()) {
        node.leaving = std::max(node.leaving, valueOf(node.position, move, {}, depth));
        continue;
      }
      const auto [entry, isNew] = numbers.try_emplace(next, nodes.size());
      if (isNew) nodes.push_back({next});
      node.steps.emplace_back(move, entry->second);
    }
  }
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (Node& node : nodes) {
      V best = node.leaving;
      for (const auto& [move, next] : node.steps)
        best = std::max(best, valueOfMove(rules_, node.position, move, nodes[next].value));
      hasChanged = std::exchange(node.value, best) != best || hasChanged;
    }
  }
  return nodes.front().value;
}

template <class V>
V Search<V>::bestOfMoves(const Position& position, Window window, int depth) {
  auto& [open, killer] = plyAt(depth);
  V best = bestAtSight(position, open);
  const V enough = std::min(window.beta, V::win(1));
  if (best >= enough || open.empty()) return best;
  const PointSet threats = rules_.board.lineSets().gapsIn(position.waiting);
  // Captures are the likeliest to cut the search short, and then moves that block a mill.
  const auto promiseOf = [threats, last = killer](Move move) {
    const bool blocks = (threats & setOf(move.to)) != 0;
    const bool isKiller = std::bit_cast<std::uint32_t>(move) == std::bit_cast<std::uint32_t>(last);
    if (move.isCapture()) return blocks || isKiller ? 4 : 3;
    return blocks ? 2 : int{isKiller};
  };
  // Sorting would take longer, since the first move is often enough.
  unsigned promises = 0;
  for (const Move move : open) promises |= 1U << promiseOf(move);
  for (int promise = 4; promise >= 0; --promise) {
    for (const Move move : contains(promises, promise) ? open : std::span<Move>()) {
      if (promiseOf(move) != promise) continue;
      window.alpha = std::max(window.alpha, best);
      const V found = valueOf(position, move, window, depth);
      if (found > window.alpha) killer = move;
      best = std::max(best, found);
      if (best >= enough) return best;
    }
  }
  return best;
}

// All the quiet moves together cost one block, and each capture another. Their scores are far from
// the cache, so they are all asked for before the first is read.
template <class V>
V Search<V>::bestAtSight(const Position& position, std::vector<Move>& open) const {
  const MoveList moves = legalMoves(rules_, position);
  open.clear();
  if (moves.empty())
    return {finalValue(rules_, endingOf(rules_, position).value_or(Ending::noMove)).outcome};
  const Move* quiet = std::ranges::find_if_not(moves, &Move::isCapture);
  // No block has the positions in which a ban is still to come.
  const bool mayLeaveBan =
      rules_.hasBans() && (position.waitingBan || position.waiting == 0 || rules_.bansMayRecur());
  const auto block = quiet != moves.end() && rules_.captures() && !mayLeaveBan
                         ? tables_.blockOf(menAfter(position, *quiet))
                         : std::nullopt;
  if (!block) {
    open.assign(moves.begin(), moves.end());
    return Window().alpha;
  }
  const auto isInBlock = [quiet](Move move) {
    return !move.isCapture() && move.isStep() == quiet->isStep();
  };
  std::array<const Score*, maxPoints * maxPoints / 4> scores;
  for (auto* next = scores.data(); const Move move : moves) {
    if (isInBlock(move)) __builtin_prefetch(*next++ = &(*block)[menAfter(position, move).waiting]);
  }
  Score least = instantWinScore;
  for (auto* next = scores.data(); const Move move : moves) {
    const Score score = isInBlock(move) ? **next++ : leftOutScore;
    if (score == leftOutScore || isDeep(score)) {
      open.push_back(move);
    } else {
      least = std::min(least, score);
    }
  }
  if (open.size() == moves.size()) return Window().alpha;
  return valueOfMove(rules_, position, *quiet, fromStoredForm<V>(morris::valueOf(least)));
}

template <class V>
V Search<V>::valueOf(const Position& position, Move move, Window window, int depth) {
  if constexpr (V::kind == TableKind::stretches) {
    // A longer stretch counts as a draw, so a bound beyond the limit would tell nothing.
    const int limit = limitIn(rules_, position);
    if (window.beta.isWin()) window.beta = std::max(window.beta, V::win(limit));
    if (window.alpha.isLoss()) window.alpha = std::min(window.alpha, V::loss(limit));
  }
  Window next = {.alpha = window.beta.forNextMover(), .beta = window.alpha.forNextMover()};
  if (V::kind == TableKind::stretches && !move.isReversible()) {
    // Only the outcome matters.
    next.alpha = next.alpha < V::draw() ? V::draw().justWorse() : V::draw();
    next.beta = next.beta > V::draw() ? V::draw().justBetter() : V::draw();
  }
  return valueOfMove(rules_, position, move,
                     valueAt(play(rules_, position, move), next, depth + 1));
}

template class Search<Value>;
template class Search<Stretch>;

}  // namespace morris
