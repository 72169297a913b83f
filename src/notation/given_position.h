#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/situation.h"

namespace morris {

/// A position in the words of the options that name it, on a command line or in the heading of a
/// saved game: moves, a set-up, or moves after a set-up.
struct GivenPosition {
  std::optional<std::string> moves;
  std::optional<std::string> white;
  std::optional<std::string> black;
  std::optional<int> whiteHand;
  std::optional<int> blackHand;
  bool isPlaced = false;
  std::optional<std::string> toMove;
  std::optional<std::string> whiteBarred;
  std::optional<std::string> blackBarred;
  std::optional<std::string> fen;
  /// Of the set-up or FEN. With neither, the moves give a set-up that has this clock.
  std::optional<int> clock;
  /// Whether messages speak of a link's fields, and not of options.
  bool isFromLink = false;

  bool hasSetup() const {
    return white || black || whiteHand || blackHand || isPlaced || toMove || whiteBarred ||
           blackBarred;
  }
  /// Whether it says where the moves start.
  bool hasStart() const { return hasSetup() || fen; }
  bool isGiven() const { return moves || clock || hasStart(); }

  /// The game so far; the start if nothing is given. `rules` must outlive it. Throws InputError.
  Situation situation(const Rules& rules) const;
  /// The same as a question about the game, which must not have gone on past a draw. Where the
  /// moves are a saved game's, its heading may give the start.
  Situation asked(const Rules& rules) const;
};

/// Makes a set-up with this clock of the position reached, unless it has that clock already.
void setClock(Situation& situation, std::optional<int> clock);

/// Throws InputError if the moves have gone on past a draw.
void refusePassedDraws(const Situation& situation);

inline constexpr int maxClock = 1'000'000;

/// What gives the situation's first position, by the names of a batch's columns: nothing for the
/// start of the game.
std::vector<std::pair<std::string, std::string>> startFields(const Situation& situation);
/// The same as a command's options.
std::vector<std::string> startOptions(const Situation& situation);
/// The moves that lead on from there, as they are written.
std::vector<Move> writtenMoves(const Situation& situation);

}  // namespace morris
