#pragma once

// The model is given three kinds of clue to an entry:
//
// - For each three points in a line, the men on them. Where one side needs only the third, also
//   which sides have a man next to it.
// - For each waiting man, his point and his tally. That counts the outcomes of the block's earlier
//   entries which differ only in where that man stands.
// - How many of those tallies have met a marked entry.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "game/storage.h"
#include "outcomes/model.h"
#include "outcomes/outcome_format.h"
#include "outcomes/rating.h"

namespace morris {

/// The numbers of the clues on one board.
struct BoardClues {
  static constexpr std::size_t mostTriples = 32;
  static constexpr int forTriple = 45;
  static constexpr int forTally = 64;
  static constexpr int mostMarksCounted = 3;

  /// One side's men at each triple. Three bits say which points they are on, and three more which
  /// points they are next to from outside.
  struct alignas(16) Patterns : std::array<std::uint8_t, mostTriples> {
    Patterns operator|(Patterns other) const {
      for (std::size_t triple = 0; triple < mostTriples; ++triple) other[triple] |= (*this)[triple];
      return other;
    }
  };

  explicit BoardClues(const Board& board);

  int firstOfTallies() const { return triples * forTriple; }
  int firstOfMarks() const { return firstOfTallies() + sizeOf(points) * forTally; }
  std::size_t count() const { return firstOfMarks() + mostMarksCounted + 1; }

  PointSet points;
  int triples = 0;
  std::array<Patterns, maxPoints> patternsOf{};  ///< a man on each point
};

/// Goes through the entries of a block, and gives the clues to each.
class BlockWalk {
 public:
  /// `block` is numbered within its table.
  BlockWalk(const BoardClues& board, const TableCut& cut, PointSet mover, std::size_t block);

  /// Calls `visit(entry)` for each that is not left out. It must return the entry's rating.
  template <class Visit>
  void forEach(RatingScale scale, Visit visit) {
    for (std::uint32_t entry = 0; entry < length_; ++entry) {
      if (entry > 0) advance();
      if (isLeftOut(moversOnLanes_, men_[0].onLanes)) continue;
      const Rating rating = visit(entry);
      const auto& counted = talliesAfter[static_cast<int>(classicalOutcome(rating))];
      const int mark = scale.isMarked(rating) ? metMark : 0;
      forEachTally(
          [&](const Man& /*man*/, std::uint16_t& tally) { tally = counted[tally] | mark; });
    }
  }

  /// Calls `visit(clue)` for those of the entry that is being visited.
  template <class Visit>
  void forEachClue(Visit visit) {
    for (int triple = 0; triple < board_.triples; ++triple)
      visit(tripleClues_[triple][men_[0].patterns[triple]]);
    int marks = 0;
    forEachTally([&](const Man& man, unsigned tally) {
      visit(man.firstClue + tally % metMark);
      marks += tally / metMark;
    });
    visit(firstOfMarks_ + std::min(marks, BoardClues::mostMarksCounted));
  }

 private:
  /// A waiting man. Mostly just the lowest few move, so each keeps what follows from those above.
  struct Man {
    BoardClues::Patterns patterns{};  ///< with those above
    int onLanes = 0;                  ///< with those above
    int place = 0;                    ///< among the free points
    int firstClue = 0;
    std::uint32_t ownRank = 0;    ///< his part in the rank of a set that lacks a higher man
    std::uint32_t rankAbove = 0;  ///< the part of those above, in that of the set that lacks him
  };

  /// A tally has two bits for each outcome, which count up to three, and then this bit.
  static constexpr unsigned metMark = BoardClues::forTally;
  static constexpr auto talliesAfter = [] {
    std::array<std::array<std::uint8_t, 2 * metMark>, 3> table{};
    for (unsigned outcome = 0, one = 1; outcome < table.size(); ++outcome, one *= 4) {
      for (unsigned tally = 0; tally < 2 * metMark; ++tally)
        table[outcome][tally] = tally / one % 4 == 3 ? tally : tally + one;
    }
    return table;
  }();
  /// Beyond so many, sets of men share their tallies.
  static constexpr std::uint32_t mostTallies = 1 << 15;

  /// A man's tally is at the rank of the set of the others.
  template <class Visit>
  void forEachTally(Visit visit) {
    std::uint32_t rankBelow = 0;
    for (const Man& man : std::span(men_).first(count_)) {
      visit(man, tallies_[(rankBelow + man.rankAbove) % mostTallies]);
      rankBelow += man.ownRank;
    }
  }

  /// The lowest man who can takes the next free point, and those below him start again.
  void advance() {
    int number = 0;
    while (men_[number].place + 1 == men_[number + 1].place) ++number;
    put(number, men_[number].place + 1);
    while (number-- > 0) put(number, number);
  }

  /// Those above him must be in their places.
  void put(int number, int place) {
    const Man& above = men_[number + 1];
    const Point point = free_[place];
    Man& man = men_[number];
    man.patterns = above.patterns | board_.patternsOf[point];
    man.onLanes = above.onLanes + int{contains(lanes_, point)};
    man.place = place;
    man.firstClue = firstOfTallies_ + point * BoardClues::forTally;
    man.ownRank = pascalTriangle[place][number + 1];
    man.rankAbove =
        number + 1 == count_ ? 0 : above.rankAbove + pascalTriangle[above.place][number + 1];
  }

  const BoardClues& board_;
  int firstOfTallies_ = board_.firstOfTallies();
  int firstOfMarks_ = board_.firstOfMarks();
  PointSet lanes_;
  int moversOnLanes_;
  int count_;
  std::uint32_t length_;
  std::array<Point, maxPoints> free_{};
  /// For each pattern of the waiting men.
  std::array<std::array<Clue, 64>, BoardClues::mostTriples> tripleClues_{};

  /// The lowest first. After the last comes one whose place is the number of free points.
  std::array<Man, maxPoints + 1> men_{};
  std::vector<std::uint16_t> tallies_;
};

}  // namespace morris
