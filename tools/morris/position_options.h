#pragma once

#include <optional>
#include <string>

#include "command.h"
#include "game/game.h"

namespace morris::cli {

/// The options that name a position: moves, a set-up, or moves after a set-up.
struct PositionOptions {
  std::optional<std::string> moves;
  std::optional<std::string> white;
  std::optional<std::string> black;
  std::optional<int> whiteHand;
  std::optional<int> blackHand;
  std::optional<std::string> toMove;

  void addTo(const Command& command);
  bool hasSetup() const { return white || black || whiteHand || blackHand || toMove; }
  bool isGiven() const { return moves || hasSetup(); }
  /// The game so far; the start if no option is given. `rules` must outlive it.
  Game game(const Rules& rules) const;
};

}  // namespace morris::cli
