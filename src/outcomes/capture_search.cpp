#include "outcomes/capture_search.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"

namespace morris {
namespace {

constexpr std::size_t positionsKnown = 1 << 18;

}  // namespace

std::optional<std::size_t> CaptureSearch::soonestLost(std::span<const Position> positions,
                                                      int plies, const std::vector<Position>& drawn,
                                                      std::uint64_t effort) {
  if (known_.empty() || drawn != drawn_) known_.assign(positionsKnown, {});
  drawn_ = drawn;
  lastEffort_ = ratings_.effort() + visits_ + effort;
  const int most = std::min(plies, never - 1);
  // Most stretches end with a move of the winner's, so two plies are added at a time.
  for (int within = 0; within < most && !isOutOfEffort();) {
    within = std::min(within + 2, most);
    for (std::size_t index = 0; index < positions.size(); ++index) {
      if (endsWithin(positions[index], false, within)) return index;
    }
  }
  return std::nullopt;
}

bool CaptureSearch::endsWithin(const Position& position, bool winnerMoves, int plies) {
  ++visits_;
  if (plies == 0 || isOutOfEffort() || std::ranges::binary_search(drawn_, position)) return false;
  Known& place = known_[placeOfKey(PositionHash()(position), known_.size())];
  const bool isKnown = place.position == position && place.winnerMoves == winnerMoves;
  Known known = isKnown ? place : Known{position, winnerMoves};
  if (plies <= known.moreThan || plies >= known.atMost) return plies >= known.atMost;
  if (!isKnown && !winnerMoves && plainlyEscapes(position)) known.moreThan = never;
  // Most defences fail soon, and a deep search would wander before it saw that.
  while (known.moreThan < plies && known.atMost > plies && !isOutOfEffort()) {
    const int within = winnerMoves ? std::min((known.moreThan + 1) | 1, plies) : plies;
    if (endsByMoves(known, within)) {
      known.atMost = within;
    } else if (!isOutOfEffort()) {
      known.moreThan = within;
    }
  }
  place = known;
  return plies >= known.atMost;
}

// The loser's captures are left to the search, since each leads to blocks of its own.
bool CaptureSearch::plainlyEscapes(const Position& position) {
  const OutcomeFile& file = ratings_.file();
  const Rating nearWin = file.scaleAt(position).nearWin();
  if (file.find(position)) return ratings_.reaches(position, 1 - nearWin);
  return std::ranges::any_of(legalMoves(rules_, position), [&](Move move) {
    return move.isReversible() && !ratings_.reaches(play(rules_, position, move), nearWin);
  });
}

// The winner needs one move that ends the stretch in time, and the loser one that does not.
bool CaptureSearch::endsByMoves(Known& known, int plies) {
  const std::vector<Move> moves = orderedMoves(known.position, known.winnerMoves);
  for (std::size_t tried = 0; tried < moves.size(); ++tried) {
    // The best of last time comes first.
    const std::size_t index =
        tried == 0 ? known.bestMove : tried - (tried <= known.bestMove ? 1 : 0);
    if (endsAfter(known.position, moves[index], known.winnerMoves, plies) != known.winnerMoves)
      continue;
    known.bestMove = static_cast<std::uint8_t>(index);
    return known.winnerMoves;
  }
  return !known.winnerMoves;
}

bool CaptureSearch::endsAfter(const Position& position, Move move, bool winnerMoves, int plies) {
  const Position next = play(rules_, position, move);
  if (move.isReversible() && !endingOf(rules_, next))
    return endsWithin(next, !winnerMoves, plies - 1);
  return winnerMoves ? !ratings_.reaches(next, -spoiltWin) : ratings_.reaches(next, slowestWin);
}

// Blocks come first, and then threats. A capture may be all that the winner needs. For the loser it
// is the last hope, and takes the most blocks to look up.
std::vector<Move> CaptureSearch::orderedMoves(const Position& position, bool winnerMoves) const {
  const Board& board = rules_.board;
  const PointSet theirs = board.lineSets().gapsIn(position.waiting);
  const int placeOfCaptures = winnerMoves ? -100 : 100;
  std::vector<std::pair<int, Move>> ranked;
  for (const Move move : legalMoves(rules_, position)) {
    const Position next = play(rules_, position, move);
    const bool blocks = (theirs & setOf(move.to)) != 0;
    const bool unblocks = (theirs & setOf(move.from)) != 0;
    const int threats = sizeOf(board.lineSets().gapsIn(next.waiting) & ~next.mover);
    ranked.emplace_back(
        move.isCapture() ? placeOfCaptures : 8 * (int{unblocks} - int{blocks}) - threats, move);
  }
  std::ranges::sort(ranked);
  return mapped(ranked, [](const auto& each) { return each.second; });
}

}  // namespace morris
