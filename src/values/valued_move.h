#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/moves.h"
#include "game/worth.h"

namespace morris {

/// What a drawing move leaves to the opponent. values/traps.h fills it in.
struct Trap {
  int replies = 0;
  int losingReplies = 0;
  int undecidedReplies = 0;  ///< these lose or draw
  // The rest is an estimate, and only made where a line captures.
  /// The chance that a good but fallible player goes wrong now or soon, in parts of `wholeRisk`.
  int risk = 0;
  std::optional<Move> reply;  ///< the most natural one that loses
  Worth replyValue;

  static constexpr int wholeRisk = 10'000;

  /// Greater for more replies that lose, and then for fewer that do not.
  std::pair<int, int> byCount() const {
    return {losingReplies, losingReplies > 0 ? losingReplies - replies : 0};
  }
};

/// Values are the mover's, and count the move.
struct ValuedMove {
  Move move;
  Worth value;
  Value tableValue;    ///< with neither draw rule
  Value withoutLimit;  ///< with repetition alone, but the table's if the limit draws anyway
  /// Of a win or a loss, where Inquiry::stretchOf() was asked.
  std::optional<int> stretch;
  Trap trap;
};

/// A position's value, and the moves that keep both its outcome and its plies. An undecided value
/// has none.
struct BestMoves {
  Worth value;
  std::vector<Move> moves;
  /// Set if the value is undecided, or a move that is undecided may belong in the list.
  Doubt doubt = Doubt::none;
};

/// What the moves of an unfinished position come to. The best keep their order.
BestMoves bestOf(std::span<const ValuedMove> moves);

/// That of any of the moves that is undecided.
Doubt doubtAmong(std::span<const ValuedMove> moves);

}  // namespace morris
