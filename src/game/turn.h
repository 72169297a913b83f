#pragma once

#include <span>

#include "game/moves.h"

namespace morris {

/// What the side to move faces: a position, and as much of a move as he has made in it.
struct Turn {
  Position position;
  /// A move that has closed a mill and has a man still to take. Only its captures are then open.
  std::optional<Move> begun;

  bool owesCapture() const { return begun.has_value(); }
  /// The board as it stands, with the same side to act. A move that is begun starts no ban yet.
  Position shown() const;

  /// The legal moves, whole. One that is begun has any man that it has taken as its first.
  std::vector<Move> moves(const Rules& rules) const;
  /// What is left to do of one of them. Where a capture is owed, that is captures alone.
  Move rest(Move whole) const;
  std::vector<Move> rests(std::span<const Move> wholes) const;
  /// Undoes rest().
  Move whole(Move left) const;
  /// How many men he has still to take.
  int menOwed(const Rules& rules) const;

  bool operator==(const Turn&) const = default;
};

}  // namespace morris
