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
#include "outcomes/grade.h"
#include "outcomes/model.h"
#include "outcomes/outcome_format.h"

namespace morris {

/// The numbers of the clues on one board.
struct BoardClues {
  static constexpr std::size_t mostTriples = 32;
  static constexpr int tallies = 64;
  static constexpr int mostMarksCounted = 3;

  /// For each triple, its men in base 3: a digit is 1 for the mover's, and 2 for a waiting one.
  using Patterns = std::array<std::uint8_t, mostTriples>;

  struct OfPattern {
    PointSet nextToGap = 0;  ///< outside the triple
    Clue first = 0;
  };

  explicit BoardClues(const Board& board);

  std::size_t count() const { return firstOfMarks + mostMarksCounted + 1; }

  PointSet points;
  std::vector<std::array<OfPattern, 27>> triples;
  std::array<Patterns, maxPoints> digitsOf{};  ///< a man of the mover's on each point
  Clue firstOfTallies = 0;
  Clue firstOfMarks = 0;
};

/// Goes through the entries of a block, and gives the clues to each.
class BlockWalk {
 public:
  /// `block` is numbered within its table.
  BlockWalk(const BoardClues& board, const TableCut& cut, PointSet mover, std::size_t block);

  /// Calls `visit(entry)` for each that is not left out. It must return the grade.
  template <class Visit>
  void forEach(GradeScale scale, Visit visit) {
    for (std::uint32_t entry = 0; entry < length_; ++entry) {
      if (entry > 0) advance();
      if (isLeftOut(moversOnLanes_, sizeOf(waiting_ & lanes_))) continue;
      findTallies();
      const Grade grade = visit(entry);
      record(classicalOutcome(grade), scale.isMarked(grade));
    }
  }

  /// Of the entry that is being visited.
  std::span<const Clue> clues() {
    BoardClues::Patterns patterns = moverPatterns_;
    Clue* next = clues_.data();
    int marks = 0;
    for (int man = 0; man < men_; ++man) {
      const Point point = free_[places_[man]];
      const BoardClues::Patterns& digits = board_.digitsOf[point];
      for (std::size_t triple = 0; triple < patterns.size(); ++triple)
        patterns[triple] += 2 * digits[triple];
      const int tally = tallies_[talliesOfMen_[man]];
      *next++ = board_.firstOfTallies + point * BoardClues::tallies + (tally & ~metMark);
      marks += tally / metMark;
    }
    *next++ = board_.firstOfMarks + std::min(marks, BoardClues::mostMarksCounted);
    for (const std::uint8_t* pattern = patterns.data(); const auto& triple : board_.triples) {
      const auto [nextToGap, first] = triple[*pattern++];
      *next++ = first + int{(nextToGap & mover_) != 0} + 2 * int{(nextToGap & waiting_) != 0};
    }
    return {clues_.data(), next};
  }

 private:
  /// A tally has two bits for each outcome, which count up to three, and then this bit.
  static constexpr int metMark = BoardClues::tallies;
  /// Beyond so many, sets of men share their tallies.
  static constexpr std::uint32_t mostTallies = 1 << 15;

  /// The lowest man who can takes the next free point, and those below him start again.
  void advance() {
    int man = 0;
    for (; places_[man] + 1 == places_[man + 1]; ++man) move(man, man);
    move(man, places_[man] + 1);
  }

  void move(int man, int place) {
    waiting_ ^= only(free_[places_[man]]) ^ only(free_[place]);
    places_[man] = place;
  }

  /// A man's tally is at the rank of the others. The first man's others are one set, and each next
  /// man's differ from it in one place.
  void findTallies() {
    std::uint32_t rank = 0;
    for (int man = 1; man < men_; ++man) rank += pascalTriangle[places_[man]][man];
    for (int man = 0; man < men_; ++man) {
      talliesOfMen_[man] = rank % mostTallies;
      rank += pascalTriangle[places_[man]][man + 1] - pascalTriangle[places_[man + 1]][man + 1];
    }
  }

  void record(Outcome outcome, bool isMarked) {
    const int one = 1 << 2 * static_cast<int>(outcome);
    const int mark = isMarked ? metMark : 0;
    for (int man = 0; man < men_; ++man) {
      std::uint16_t& tally = tallies_[talliesOfMen_[man]];
      tally = (tally + ((tally & 3 * one) == 3 * one ? 0 : one)) | mark;
    }
  }

  const BoardClues& board_;
  PointSet mover_;
  PointSet lanes_;
  int moversOnLanes_;
  int men_;
  std::uint32_t length_;
  BoardClues::Patterns moverPatterns_{};
  std::array<Point, maxPoints> free_{};

  PointSet waiting_;
  /// Of each waiting man among the free points, rising, and then the number of those.
  std::array<int, maxPoints + 1> places_{};
  std::vector<std::uint16_t> tallies_;
  std::array<std::uint32_t, maxPoints> talliesOfMen_{};
  std::array<Clue, maxPoints + 1 + BoardClues::mostTriples> clues_{};
};

}  // namespace morris
