#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "game/rules.h"

namespace morris {

/// The step that a side may not take at its next turn: the way back, after one from mill to mill.
struct Ban {
  Point from = noPoint;
  Point to = noPoint;

  explicit operator bool() const { return from != noPoint; }
  Ban reversed() const { return {to, from}; }
  Ban image(const Permutation& symmetry) const {
    return {symmetry.ofPoint(from), symmetry.ofPoint(to)};
  }
  auto operator<=>(const Ban&) const = default;
};

/// A position seen from the side to move. Its value depends on that side's colour only where the
/// rules say that coloursMatter().
struct Position {
  PointSet mover = 0;
  PointSet waiting = 0;
  std::uint8_t moverHand = 0;
  std::uint8_t waitingHand = 0;
  Colour toMove = Colour::white;
  /// A ban that can no longer stop a move is no part of a position; see game/bans.h.
  Ban moverBan;
  Ban waitingBan;

  static Position start(const Rules& rules) {
    return of(rules.whiteStartsOn, rules.blackStartsOn, rules.firstHand(Colour::white),
              rules.firstHand(Colour::black), Colour::white);
  }

  static Position of(PointSet white, PointSet black, int whiteHand, int blackHand, Colour toMove) {
    const bool whiteMoves = toMove == Colour::white;
    return {.mover = whiteMoves ? white : black,
            .waiting = whiteMoves ? black : white,
            .moverHand = static_cast<std::uint8_t>(whiteMoves ? whiteHand : blackHand),
            .waitingHand = static_cast<std::uint8_t>(whiteMoves ? blackHand : whiteHand),
            .toMove = toMove};
  }

  PointSet men(Colour colour) const { return colour == toMove ? mover : waiting; }
  int hand(Colour colour) const { return colour == toMove ? moverHand : waitingHand; }
  Ban ban(Colour colour) const { return colour == toMove ? moverBan : waitingBan; }
  Ban& ban(Colour colour) { return colour == toMove ? moverBan : waitingBan; }
  bool hasBan() const { return moverBan || waitingBan; }
  Position withoutBans() const { return {mover, waiting, moverHand, waitingHand, toMove}; }
  /// With the other side to move, and all else as it is. Unlike a pass, this ends no ban.
  Position flipped() const {
    return {waiting, mover, waitingHand, moverHand, opposite(toMove), waitingBan, moverBan};
  }
  PointSet occupied() const { return mover | waiting; }
  bool isPlacing() const { return moverHand > 0; }
  int inHand() const { return moverHand + waitingHand; }

  Position image(const Permutation& symmetry) const {
    Position result = *this;
    result.mover = symmetry.ofSet(mover);
    result.waiting = symmetry.ofSet(waiting);
    result.moverBan = moverBan.image(symmetry);
    result.waitingBan = waitingBan.image(symmetry);
    return result;
  }

  /// The least of the position's images, which stands for them all.
  template <class Symmetries>
  Position leastUnder(const Symmetries& symmetries) const {
    if (hasBan())
      return image(leastBy(symmetries, [this](const Permutation& its) { return image(its); }));
    return image(leastBy(symmetries, [this](const Permutation& symmetry) {
      return std::uint64_t{symmetry.ofSet(mover)} << 32 | symmetry.ofSet(waiting);
    }));
  }
  Position canonical(const Board& board) const { return leastUnder(board.symmetries()); }

  auto operator<=>(const Position&) const = default;
};

struct PositionHash {
  std::size_t operator()(const Position& position) const {
    const std::uint64_t men = std::uint64_t{position.mover} << 32 | position.waiting;
    const auto turn =
        static_cast<std::uint64_t>(position.moverHand * 128 + position.waitingHand * 2) +
        static_cast<std::uint64_t>(position.toMove) +
        (static_cast<std::uint64_t>(position.moverBan.to * 256 + position.waitingBan.to) << 16);
    const std::uint64_t mixed = men * 0x9e3779b97f4a7c15 + turn * 0xc2b2ae3d27d4eb4f;
    return mixed ^ mixed >> 32;
  }
};

}  // namespace morris
