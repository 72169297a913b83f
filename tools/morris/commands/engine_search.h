#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "players/levels.h"

namespace morris::cli {

/// What a `go` line asks for. Its limits on time and depth mean nothing to a table.
struct GoRequest {
  bool isInfinite = false;
  bool isPondering = false;
  std::optional<std::vector<std::string>> searchMoves;

  /// The words must be in lower case.
  explicit GoRequest(const std::vector<std::string>& words);
};

/// The open moves that a word of `searchmoves` names: with its capture, or any that it earns.
std::vector<Move> movesNamed(const Situation& situation, const std::string& word);

/// The level's choice among some of the open moves.
Move chooseAmong(const Oracle& oracle, const Situation& situation, const std::vector<Move>& moves,
                 Level level, std::uint32_t seed);

/// As UCI gives it, for the side to move: "mate 3", "mate -2", "cp 0", or with a bound.
std::string scoreText(Worth value);

}  // namespace morris::cli
