#pragma once

#include <optional>

#include "game/setup.h"
#include "game/situation.h"

namespace morris {

/// What a FEN says, in whichever dialect, before it is held against the rules.
struct Snapshot {
  PointSet white = 0;
  PointSet black = 0;
  int whiteHand = 0;
  int blackHand = 0;
  /// In a finished game it may be either side.
  Colour toMove = Colour::white;
  /// The men that this side has still to take.
  int owes = 0;
  /// The way back from each side's last step, if that closed a mill. It need not be a ban.
  Ban whiteBack;
  Ban blackBack;
  bool saysOver = false;
  int clock = 0;
  std::optional<int> moveNumber;

  /// `rules` must outlive the result. Throws InputError if they allow no such thing.
  Situation situation(const Rules& rules) const;
};

/// A field that holds a count. Throws InputError, in which `name` stands for it.
int countIn(std::string_view field, std::string_view name);

/// The signs with which a dialect writes a point.
struct RingSigns {
  char white;
  char black;
  char empty;
  std::string_view marked;
  /// The points of each ring, in the order in which they are written.
  std::array<std::array<std::string_view, 8>, 3> rings;
};

/// Reads the men from three rings separated by `/`. Throws InputError.
void readRings(const Board& board, std::string_view field, const RingSigns& signs, Snapshot& into);

}  // namespace morris
