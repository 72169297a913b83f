#pragma once

#include <optional>
#include <string_view>

#include "game/sector.h"

namespace morris {

/// A position as a user gives it, perhaps in part.
struct Setup {
  PointSet white = 0;
  PointSet black = 0;
  std::optional<int> whiteHand;
  std::optional<int> blackHand;
  std::optional<Colour> toMove;
  Ban whiteBan;
  Ban blackBan;

  /// One that leaves nothing out.
  static Setup of(const Position& position) {
    return {position.men(Colour::white),
            position.men(Colour::black),
            position.hand(Colour::white),
            position.hand(Colour::black),
            position.toMove,
            position.ban(Colour::white),
            position.ban(Colour::black)};
  }

  /// Whether the position has the hands and the side to move that are given.
  bool fitsTurn(const Position& position) const;
  /// Whether it has any bans that are given too.
  bool fits(const Position& position) const {
    return fitsTurn(position) && (!whiteBan || whiteBan == position.ban(Colour::white)) &&
           (!blackBan || blackBan == position.ban(Colour::black));
  }
  /// Whether it has these men as well.
  bool isOf(const Position& position) const {
    return position.men(Colour::white) == white && position.men(Colour::black) == black &&
           fits(position);
  }
};

/// What an error tells the user to fill in. By default these are the columns of a batch.
struct SetupNames {
  std::string_view whiteHand = "white_in_hand";
  std::string_view blackHand = "black_in_hand";
  std::string_view toMove = "to_move";
  /// The short way to say that no man is in hand, and what it takes to add the side to move.
  std::string_view placed = "0 in both hands";
  std::string_view whiteToMove = " and a side to move";
};

/// Turns set-ups into the positions of one game.
class Setups {
 public:
  /// `rules` must outlive it.
  explicit Setups(const Rules& rules);

  /// Infers what is left out. Throws InputError if the position is impossible, with the reason, or
  /// if more than one fits, naming what to add. Where both hands are given, the numbers of men
  /// need not be ones that play reaches, if the tables have them or a short search leads there.
  /// Black may have begun, if both hands or the side to move say so.
  Position complete(const Setup& setup, const SetupNames& names = {}) const;

 private:
  bool isNearTables(const Position& position) const;
  std::vector<Position> positionsNearTables(const Setup& setup) const;
  std::vector<Position> ifWhiteBegan(const Setup& setup) const;
  std::vector<Position> ifBlackBegan(const Setup& setup) const;

  const Rules& rules_;
  Turns inPlay_;
  Turns inTables_;
};

/// Whether a game that Black begins is one that White begins, with the colours exchanged.
bool blackMayBegin(const Rules& rules);
/// The start of a game that Black begins. Throws InputError if the rules need White to.
Position startByBlack(const Rules& rules);

/// Reads "white" or "black", or their first letter, in any case. Throws InputError.
Colour parseColour(std::string_view text);

}  // namespace morris
