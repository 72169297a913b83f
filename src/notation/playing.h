#pragma once

#include "game/situation.h"
#include "notation/move_text.h"

namespace morris {

/// Plays the move. If it is illegal, throws InputError with its number, the reason and the legal
/// moves. People do not write a pass, since it is forced, so one that is left out is played first.
void playMove(Game& game, const TypedMove& typed);

/// Plays the moves that `text` lists; those before an illegal one stay played.
void playMoves(Game& game, std::string_view text);

// The same, where a move may be the capture that is owed, and the last may leave one owed.
void playMove(Situation& situation, TypedMove typed, bool isLast);
void playMoves(Situation& situation, std::string_view text);

/// Whether playMove() will play a pass before this move.
bool impliesPass(const Game& game, const TypedMove& typed);

/// Compares the number of the next move with the side to move. Throws InputError if it gives
/// White's move to Black. The converse gets a remark, since some lists number every move so.
void checkNumber(Situation& situation, const TypedMove& typed);

/// Where these moves start, if nothing else says: Black begins if the first is numbered `1...`.
Situation startFor(const Rules& rules, std::span<const TypedMove> moves);

}  // namespace morris
