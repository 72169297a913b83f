#include "outcomes/block_walk.h"

namespace morris {
namespace {

/// A triple's clue among its own, by the mover's pattern and then the waiting side's. It is the men
/// in base 3, unless one side has two and the third point is empty.
constexpr auto clueWithinTriple = [] {
  std::array<std::array<std::uint8_t, 64>, 64> table{};
  const auto inBase3 = [](unsigned bits) { return bits % 2 + bits / 2 % 2 * 3 + bits / 4 * 9; };
  for (unsigned mover = 0; mover < 64; ++mover) {
    for (unsigned waiting = 0; waiting < 64; ++waiting) {
      const unsigned men = inBase3(mover % 8) + 2 * inBase3(waiting % 8 & ~mover);
      const unsigned gap = 7 & ~(mover | waiting);
      const bool isOpen = std::has_single_bit(gap) && (mover % 8 == 0 || waiting % 8 == 0);
      const unsigned nextToGap =
          unsigned{(mover / 8 & gap) != 0} + 2 * unsigned{(waiting / 8 & gap) != 0};
      const unsigned kindOfGap = gap / 2 + (mover % 8 == 0 ? 3 : 0);
      table[mover][waiting] = isOpen && nextToGap > 0 ? 27 + 3 * kindOfGap + nextToGap - 1 : men;
    }
  }
  return table;
}();

}  // namespace

BoardClues::BoardClues(const Board& board) : points(board.points()) {
  for (const Board::Line& line : board.lines()) {
    for (std::size_t start = 0; start + 3 <= line.size() && triples < int{mostTriples}; ++start) {
      const auto triple = std::span(line).subspan(start, 3);
      const PointSet inside = only(triple[0]) | only(triple[1]) | only(triple[2]);
      for (int place = 0; place < 3; ++place) {
        patternsOf[triple[place]][triples] |= 1 << place;
        for (const Point next : PointsOf(board.neighbours(triple[place]) & ~inside))
          patternsOf[next][triples] |= 8 << place;
      }
      ++triples;
    }
  }
}

BlockWalk::BlockWalk(const BoardClues& board, const TableCut& cut, PointSet mover,
                     std::size_t block)
    : board_(board),
      lanes_(cut.lanes),
      moversOnLanes_(sizeOf(mover & cut.lanes)),
      count_(cut.sector.waiting),
      length_(cut.lengthOf(block)) {
  BoardClues::Patterns patterns{};
  for (const Point man : PointsOf(mover)) patterns = patterns | board.patternsOf[man];
  for (int triple = 0; triple < board.triples; ++triple) {
    std::ranges::transform(clueWithinTriple[patterns[triple]], tripleClues_[triple].begin(),
                           [triple](int clue) { return triple * BoardClues::forTriple + clue; });
  }
  int places = 0;
  for (const Point point : PointsOf(board.points & ~mover)) free_[places++] = point;
  men_[count_].place = places;
  const PointSet first = subsetAt(cut.firstOf(block), count_, firstPoints(places));
  for (int place = places, number = count_; place-- > 0;) {
    if (contains(first, place)) put(--number, place);
  }
  tallies_.resize(std::min<std::uint64_t>(choose(places, count_ - 1), mostTallies));
}

}  // namespace morris
