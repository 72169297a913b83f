#pragma once

#include <algorithm>
#include <vector>

#include "outcomes/outcome_file.h"

namespace morris {

/// Finds the rating of any position that Setups accepts. Where the file does not store it, a short
/// search leads to positions that it does. It serves one thread.
///
/// Each search asks only whether a rating is reached. Decoding a block costs as much as thousands
/// of positions, and such a question needs the fewest.
class RatingSearch {
 public:
  explicit RatingSearch(const OutcomeFile& file) : file_(file), rules_(file.rules()) {}

  const OutcomeFile& file() const { return file_; }

  // These two lie between RatingScale::nearWin() and its negative.
  Rating ratingOf(const Position& position);
  /// For the side that makes the move, counting it.
  Rating ratingOf(const Position& position, Move move);

  bool reaches(const Position& position, Rating wanted, int depth = 0);
  bool reaches(const Position& position, Move move, Rating wanted, int depth = 0) {
    return !reaches(play(rules_, position, move), RatingScale::mostAfter(move, wanted) + 1,
                    depth + 1);
  }

  /// A measure of the time taken so far, in positions. It counts the blocks that a small cache
  /// would have decoded, so it does not depend on what other searches have left in the real one.
  std::uint64_t effort() const { return effort_; }

 private:
  /// What searches have shown of a position. Men can be placed in any order, so many come again.
  struct Known {
    Position position;
    Rating least = INT32_MIN;
    Rating most = INT32_MAX;
  };

  bool reachesByMoves(const Position& position, Rating wanted, int depth);
  /// The likeliest to settle a question first. Its list of moves is too large for the stack of a
  /// deep search.
  [[gnu::noinline]] std::vector<Move> orderedMoves(const Position& position) const;
  static constexpr std::size_t placeOfMove(Colour colour, Move move) {
    const auto placeOf = [](Point point) { return std::min<std::size_t>(point, maxPoints); };
    return (placeOf(move.from) * (maxPoints + 1) + placeOf(move.to)) * 2 +
           static_cast<std::size_t>(colour);
  }
  void countBlock(const OutcomeFile::Address& address);

  const OutcomeFile& file_;
  const Rules& rules_;
  std::vector<Known> known_ = std::vector<Known>(1 << 14);
  /// How often each placement or step has settled a question. To try it again mostly leads to the
  /// same blocks.
  std::vector<std::uint32_t> successes_ =
      std::vector<std::uint32_t>(placeOfMove(Colour::black, Move::pass()) + 1);
  std::vector<std::uint64_t> blocksMet_ = std::vector<std::uint64_t>(1 << 13, UINT64_MAX);
  std::uint64_t effort_ = 0;
};

}  // namespace morris
