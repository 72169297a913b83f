#include "outcomes/block_walk.h"

namespace morris {
namespace {

constexpr std::array<int, 3> digitWeights = {1, 3, 9};

/// The empty point of a triple whose other two have men of one side, or else noPoint.
Point gapOf(std::span<const Point> triple, int pattern) {
  for (std::size_t gap = 0; gap < triple.size(); ++gap) {
    const int others = 1 + 3 + 9 - digitWeights[gap];
    if (pattern == others || pattern == 2 * others) return triple[gap];
  }
  return noPoint;
}

}  // namespace

BoardClues::BoardClues(const Board& board) : points(board.points()) {
  Clue next = 0;
  for (const Board::Line& line : board.lines()) {
    for (std::size_t start = 0; start + 3 <= line.size() && triples.size() < mostTriples; ++start) {
      const auto triple = std::span(line).subspan(start, 3);
      PointSet inside = 0;
      for (std::size_t place = 0; const Point point : triple) {
        digitsOf[point][triples.size()] = digitWeights[place++];
        inside |= only(point);
      }
      for (int pattern = 0; OfPattern & clues : triples.emplace_back()) {
        const Point gap = gapOf(triple, pattern++);
        clues = {.nextToGap = gap == noPoint ? 0 : board.neighbours(gap) & ~inside, .first = next};
        next += gap == noPoint ? 1 : 4;
      }
    }
  }
  firstOfTallies = next;
  firstOfMarks = firstOfTallies + board.size() * tallies;
}

BlockWalk::BlockWalk(const BoardClues& board, const TableCut& cut, PointSet mover,
                     std::size_t block)
    : board_(board),
      mover_(mover),
      lanes_(cut.lanes),
      moversOnLanes_(sizeOf(mover & cut.lanes)),
      men_(cut.sector.waiting),
      length_(cut.lengthOf(block)),
      waiting_(subsetAt(cut.firstOf(block), men_, board.points & ~mover)) {
  for (const Point man : PointsOf(mover)) {
    for (std::size_t triple = 0; triple < moverPatterns_.size(); ++triple)
      moverPatterns_[triple] += board.digitsOf[man][triple];
  }
  int place = 0;
  for (int man = 0; const Point point : PointsOf(board.points & ~mover)) {
    if (contains(waiting_, point)) places_[man++] = place;
    free_[place++] = point;
  }
  places_[men_] = place;
  tallies_.resize(std::min<std::uint64_t>(choose(place, men_ - 1), mostTallies));
}

}  // namespace morris
