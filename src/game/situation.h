#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/game.h"

namespace morris {

/// A draw that could have been claimed after so many of a game's moves, and was not.
struct PassedDraw {
  std::size_t plies = 0;
  Ending rule;
};

/// A game so far, as people give it. It may stop in the middle of a move, with a mill closed and
/// its capture owed, and it may have gone on past a draw.
struct Situation {
  Game game;
  /// Set if the game starts with a capture owed: some move that leads to that board. Only the rest
  /// of its first move is known.
  std::optional<Move> guess;
  /// The number of the game's first move, if its set-up gave one.
  std::optional<int> firstNumber;
  /// The game has waived each of these rules.
  std::vector<PassedDraw> passedDraws;
  /// On what the text held that was passed over or is at odds with the rules.
  std::vector<std::string> remarks;
  /// Whether one of those is on a move number. The numbers after it would only say the same.
  bool isMisnumbered = false;

  Turn turn() const { return game.turn(); }
  bool owesCapture() const { return turn().owesCapture(); }
  Position shown() const { return turn().shown(); }
  /// As far as it has been made. None where it is only a guess.
  std::optional<Move> lastMove() const {
    if (game.moves().size() + (owesCapture() ? 1 : 0) <= (guess ? 1U : 0U)) return std::nullopt;
    return owesCapture() ? turn().begun : game.moves().back();
  }
  /// As it was before any move.
  Situation first() const;
  /// Takes back the last move, or as much of it as has been made.
  void undo();
  /// The number of the move that is made after `plies`; one of each side's have the same.
  int moveNumber(std::size_t plies, int firstByDefault = 1) const {
    const int blackStarts = static_cast<int>(game.positions().front().toMove);
    return firstNumber.value_or(firstByDefault) + (static_cast<int>(plies) + blackStarts) / 2;
  }
};

/// The board `shown`, on which the side to move has so many men still to take. It takes back some
/// move that could have led there, and throws InputError if there is none. The mover's ban, if any,
/// is the one that this move starts.
Situation situationOwing(const Rules& rules, const Position& shown, int owes);

}  // namespace morris
