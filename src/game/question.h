#pragma once

#include <optional>
#include <vector>

#include "game/game.h"

namespace morris {

/// A position with as much of its history as its value depends on.
struct Question {
  /// With no history but the clock, as if a game started there.
  Question(const Rules& rules, const Position& start, int quietPlies = 0);
  Question(const Game& game);

  Turn turn;
  int clock = 0;
  /// Whether the move limits apply, be it only in a later endgame.
  bool hasLimit = false;
  /// Those that the limit in force leaves, or about Value::endless.
  int pliesLeft = Value::endless;
  /// The positions whose next occurrence draws, in order. A winner never needs to visit a position
  /// twice, so those that have been seen less often cannot matter.
  std::vector<Position> drawnOnReturn;
  /// Whether a draw rule has ended the game.
  bool isDrawn = false;
};

}  // namespace morris
