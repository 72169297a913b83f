#pragma once

// A model of a player who has no tables, for any game. He looks a few plies ahead, counts men and
// room to move, and the better a move looks, the likelier he is to make it. All is in whole
// numbers, so that every machine makes the same choices.

#include <span>
#include <vector>

#include "game/moves.h"

namespace morris {

struct Skill {
  int lookahead;  ///< plies, counting the move
  int halving;    ///< a move that looks so much worse is half as likely
  /// He sees every win and loss of up to so many plies, and none of over `blindFrom`.
  int seesUpTo;
  int blindFrom;
};

/// He sees a mill that threatens, and varies his play.
inline constexpr Skill clubSkill = {.lookahead = 2, .halving = 15, .seesUpTo = 0, .blindFrom = 1};

struct NaturalMove {
  Move move;
  int standing;  ///< how well the mover seems to stand after it, with 100 for a man
  int weight;
};

/// The likeliest first.
std::vector<NaturalMove> naturalMoves(const Rules& rules, const Position& position,
                                      std::span<const Move> moves, const Skill& skill);

/// What is left of a move's weight, given that he may see that it loses.
int weightIfLosing(int weight, Value loss, const Skill& skill);

/// `amount`, halved for each `halving` in `distance`, which is not negative.
int halved(int amount, int distance, int halving);

}  // namespace morris
