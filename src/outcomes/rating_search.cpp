#include "outcomes/rating_search.h"

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "base/text.h"

namespace morris {
namespace {

/// No search of a sound file is deeper, though it placed and took every man.
constexpr int deepestSearch = 4 * maxPoints;
/// So many are decoded in the time that a search spends on one position.
constexpr int entriesForPosition = 8;

/// The greatest rating that `isReached`. Draws are the commonest, and long stretches the rarest.
template <class IsReached>
Rating greatestRating(RatingScale scale, IsReached isReached) {
  Rating least = -scale.nearWin();
  Rating most = scale.nearWin();
  for (const Rating guess : {0, spoiltWin, most, least + 1}) {
    if (guess <= least || guess > most) continue;
    isReached(guess) ? least = guess : most = guess - 1;
  }
  while (least < most) {
    const Rating middle = most - (most - least) / 2;
    isReached(middle) ? least = middle : most = middle - 1;
  }
  return least;
}

}  // namespace

Rating RatingSearch::ratingOf(const Position& position) {
  return greatestRating(file_.scaleAt(position),
                        [&](Rating wanted) { return reaches(position, wanted); });
}

Rating RatingSearch::ratingOf(const Position& position, Move move) {
  return greatestRating(file_.scaleAt(position),
                        [&](Rating wanted) { return reaches(position, move, wanted); });
}

bool RatingSearch::reaches(const Position& position, Rating wanted, int depth) {
  ++effort_;
  if (const auto ending = endingOf(rules_, position))
    return (finalValue(rules_, *ending).isDraw() ? 0 : -file_.scaleAt(position).win(0)) >= wanted;
  if (const auto address = file_.find(position)) {
    countBlock(*address);
    return file_.ratingAt(*address) >= wanted;
  }
  if (depth > deepestSearch)
    file_.refuse("it stores too little of sector " + Sector::of(position).name());
  Known& place = known_[placeOfKey(PositionHash()(position), known_.size())];
  Known known = place.position == position ? place : Known{position};
  if (wanted <= known.least || wanted > known.most) return wanted <= known.least;
  const bool isReached = reachesByMoves(position, wanted, depth);
  isReached ? known.least = wanted : known.most = wanted - 1;
  place = known;
  return isReached;
}

bool RatingSearch::reachesByMoves(const Position& position, Rating wanted, int depth) {
  // Every move takes a ply.
  const Rating quickest = file_.scaleAt(position).win(1);
  if (wanted > quickest) return false;
  if (wanted <= -quickest) return true;
  const std::vector<Move> moves = orderedMoves(position);
  const auto found = std::ranges::find_if(
      moves, [&](Move move) { return reaches(position, move, wanted, depth); });
  if (found == moves.end()) return false;
  if (!file_.stores(Sector::of(menAfter(position, *found))))
    ++successes_[placeOfMove(position.toMove, *found)];
  return true;
}

std::vector<Move> RatingSearch::orderedMoves(const Position& position) const {
  const MoveList legal = legalMoves(rules_, position);
  const Sector sector = Sector::of(position);
  // All the moves that take nothing then lead to one set of the mover's men.
  const bool isLastPly =
      file_.stores(sector.after(position.isPlacing() ? Action::place : Action::step));
  const Board& board = rules_.board;
  const PointSet threats = board.lineSets().gapsIn(position.waiting) & ~position.mover;
  std::vector<std::pair<std::int64_t, Move>> ranked;
  ranked.reserve(legal.size());
  for (const Move move : legal) {
    const bool takesThreat =
        move.isCapture() &&
        !containsAll(board.lineSets().gapsIn(position.waiting & ~move.victims()), threats);
    const int tactics =
        4 * int{move.isCapture()} + 2 * int{(threats & setOf(move.to)) != 0} + int{takesThreat};
    const std::int64_t habit = successes_[placeOfMove(position.toMove, move)];
    const int freedom = move.to == noPoint ? 0 : sizeOf(board.neighbours(move.to));
    const std::int64_t promise = (std::int64_t{tactics} << 40) + 4 * habit + freedom;
    ranked.emplace_back(isLastPly && !move.isCapture() ? INT64_MIN : -promise, move);
  }
  std::ranges::sort(ranked);
  return mapped(ranked, [](const auto& each) { return each.second; });
}

void RatingSearch::countBlock(const OutcomeFile::Address& address) {
  const std::uint64_t key = address.blockKey();
  if (std::exchange(blocksMet_[placeOfKey(key, blocksMet_.size())], key) != key)
    effort_ += address.blockLength / entriesForPosition;
}

}  // namespace morris
