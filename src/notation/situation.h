#pragma once

#include <optional>
#include <string_view>

#include "game/game.h"
#include "notation/move_text.h"

namespace morris {

/// A game so far, which may stop in the middle of a move: a mill is closed and its capture owed.
struct Situation {
  /// Where a capture is owed, it ends before the move that closed the mill.
  Game game;
  /// A move that could have closed it, taking nothing. All of them lead to the same positions.
  std::optional<Move> owing;
  /// Whether the game's first move is such a guess, of which only the capture is known.
  bool startsMidMove = false;

  /// The position on the board, with the side that must act next to move.
  Position shown() const;
  /// Plays the moves that `text` lists. The first must be the capture, if one is owed. Throws
  /// InputError.
  void play(std::string_view text);
  /// One such move.
  void play(TypedMove typed);
};

}  // namespace morris
