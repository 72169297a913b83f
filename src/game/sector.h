#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "game/position.h"
#include "game/subsets.h"

namespace morris {

/// The two things that a move can do with a man.
enum class Action : std::uint8_t { place, step };

/// The positions with these numbers of men on the board and in hand, seen from the side to move.
struct Sector {
  int mover = 0;
  int waiting = 0;
  int moverHand = 0;
  int waitingHand = 0;

  static Sector of(const Position& position) {
    return {.mover = sizeOf(position.mover),
            .waiting = sizeOf(position.waiting),
            .moverHand = position.moverHand,
            .waitingHand = position.waitingHand};
  }

  // The four numbers as files hold them.
  using Bytes = std::array<std::uint8_t, 4>;
  static Sector ofBytes(Bytes bytes) { return {bytes[0], bytes[1], bytes[2], bytes[3]}; }
  Bytes bytes() const {
    return {static_cast<std::uint8_t>(mover), static_cast<std::uint8_t>(waiting),
            static_cast<std::uint8_t>(moverHand), static_cast<std::uint8_t>(waitingHand)};
  }

  /// Placements still to come.
  int inHand() const { return moverHand + waitingHand; }
  bool isPlacing() const { return inHand() > 0; }
  // A side's men, on the board and in hand.
  int moverLeft() const { return mover + moverHand; }
  int waitingLeft() const { return waiting + waitingHand; }

  /// Where a move leads that takes so many men. A pass leads where a step does.
  Sector after(Action action, int taken = 0) const {
    const int placed = action == Action::place ? 1 : 0;
    return {.mover = waiting - taken,
            .waiting = mover + placed,
            .moverHand = waitingHand,
            .waitingHand = moverHand - placed};
  }

  Position position(PointSet moverMen, PointSet waitingMen, Colour toMove) const {
    return {.mover = moverMen,
            .waiting = waitingMen,
            .moverHand = static_cast<std::uint8_t>(moverHand),
            .waitingHand = static_cast<std::uint8_t>(waitingHand),
            .toMove = toMove};
  }

  /// The four numbers in their order: "4,3,0,0".
  std::string name() const;
  auto operator<=>(const Sector&) const = default;
};

// All that follows goes by counting alone.

/// The move limit that is in force there. No stretch changes it.
inline std::optional<int> limitAt(const Rules& rules, Sector sector) {
  return rules.limitWith(std::min(sector.moverLeft(), sector.waitingLeft()));
}
inline std::optional<int> limitAt(const Rules& rules, const Position& position) {
  return rules.endgameLimit ? limitAt(rules, Sector::of(position)) : rules.moveLimit;
}

/// What the side to move can do, placing first.
std::vector<Action> actionsIn(const Rules& rules, Sector sector);
bool canStep(const Rules& rules, Sector sector);
/// Whether steps lead to another sector and back, or to this one.
bool isInCycle(const Rules& rules, Sector sector);

/// The most men that the action can take.
int mostTaken(const Rules& rules, Sector sector, Action action);
/// Whether the side to move has too few men. Such a sector is not among the game's.
bool isDecided(const Rules& rules, Sector sector);

/// Sectors, each with the sides that can be to move in it.
using Turns = std::map<Sector, std::set<Colour>>;

/// Whether the other side could be to move with the same men.
inline bool canBeTurned(const Turns& turns, Sector sector, Colour toMove) {
  const auto other = turns.find(sector.after(Action::step));
  return other != turns.end() && other->second.contains(opposite(toMove));
}

/// Those that play leads to, decided ones too, and all those with no man in hand.
Turns turnsInPlay(const Rules& rules);
/// The game's sectors. Where a side may place or move, these are all that its men allow.
Turns turnsOf(const Rules& rules);

/// The same, from the end of the game to its start.
std::vector<Sector> sectorsOf(const Turns& turns);
inline std::vector<Sector> sectorsOf(const Rules& rules) { return sectorsOf(turnsOf(rules)); }

/// The game's sector of this name, if it has one. The two numbers in hand may be left out if 0.
std::optional<Sector> sectorNamed(const Rules& rules, std::string_view name);

/// The number of positions in the sector, with no symmetry removed, if so many points are
/// `leftOut`.
std::uint64_t arrangements(const Board& board, Sector sector, int leftOut = 0);

/// The sectors that its moves can lead to, decided ones too.
std::set<Sector> sectorsAfter(const Rules& rules, Sector sector);

/// The place of a position in the order of the waiting men and then of the mover's, and the
/// position at such a place. Only those count that have no man on the points `leftOut`.
std::uint64_t rankInSector(const Board& board, const Position& position, PointSet leftOut = 0);
Position positionAt(const Board& board, Sector sector, Colour toMove, std::uint64_t rank,
                    PointSet leftOut = 0);

/// The mean number of ways to place or move a man in those positions.
double meanMoves(const Rules& rules, Sector sector);

}  // namespace morris
