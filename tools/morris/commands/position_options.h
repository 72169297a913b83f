#pragma once

#include "notation/given_position.h"
#include "plumbing/command.h"

namespace morris::cli {

/// The options that name a position.
struct PositionOptions : GivenPosition {
  void addTo(const Command& command);
  /// Adds --clock, for the commands that apply the move limit.
  void addClockTo(const Command& command);
  /// asked(), with its remarks passed on.
  Situation read(const Rules& rules, const Context& context) const;
  /// The same, for commands that cannot start with a capture owed.
  Situation betweenMoves(const Rules& rules, const Context& context) const;
};

}  // namespace morris::cli
