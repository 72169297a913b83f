#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <optional>
#include <tuple>
#include <vector>

#include "game/position.h"
#include "game/value.h"

namespace morris {

/// One ply: a placement or a step, with the captures that it earns, or a pass.
struct Move {
  // No default values, so that a MoveList costs nothing to create.
  Point from;       ///< noPoint for a placement
  Point to;         ///< noPoint for a pass
  Point taken;      ///< noPoint if nothing is taken
  Point alsoTaken;  ///< the second man of a double mill, or noPoint

  static constexpr Move step(Point from, Point to) { return {from, to, noPoint, noPoint}; }
  static constexpr Move barredBy(Ban ban) { return step(ban.from, ban.to); }
  static constexpr Move place(Point to) { return step(noPoint, to); }
  static constexpr Move pass() { return place(noPoint); }
  constexpr Move taking(Point first, Point second = noPoint) const {
    return {from, to, first, second};
  }
  constexpr Move takingNothing() const { return step(from, to); }

  constexpr bool isStep() const { return from != noPoint; }
  constexpr bool isPlacement() const { return !isStep() && to != noPoint; }
  constexpr bool isPass() const { return to == noPoint && !isCapture(); }
  constexpr bool isCapture() const { return taken != noPoint; }
  constexpr bool isReversible() const { return !isPlacement() && !isCapture(); }
  /// The plies since the last placement or capture, once it is made.
  constexpr int clockAfter(int clock) const { return isReversible() ? clock + 1 : 0; }
  constexpr PointSet victims() const { return setOf(taken) | setOf(alsoTaken); }
  Move image(const Permutation& symmetry) const {
    return {symmetry.ofPoint(from), symmetry.ofPoint(to), symmetry.ofPoint(taken),
            symmetry.ofPoint(alsoTaken)};
  }

  /// The same two men taken in another order are the same move.
  constexpr auto key() const {
    return std::tuple(from, to, std::min(taken, alsoTaken), std::max(taken, alsoTaken));
  }
  constexpr bool operator==(const Move& other) const { return key() == other.key(); }
  constexpr auto operator<=>(const Move& other) const { return key() <=> other.key(); }
};

class MoveList {
 public:
  void add(Move move) { moves_[size_++] = move; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  bool contains(Move move) const;

 private:
  /// Movers (or the hand) times empty points times pairs of victims, which share at most 32 points.
  std::array<Move, std::size_t{8} * 8 * (17 * 16 / 2)> moves_;
  std::size_t size_ = 0;
};

/// Why a game is over. The last two need a history.
enum class Ending : std::uint8_t { line, tooFewMen, noMove, fullBoard, repetition, moveLimit };

constexpr bool isDrawRule(Ending ending) {
  return ending == Ending::repetition || ending == Ending::moveLimit;
}

constexpr bool leavesNoMove(std::optional<Ending> ending) {
  return ending == Ending::noMove || ending == Ending::fullBoard;
}

/// False if the side to move already has a winning line. Tables hold such arrangements, but their
/// values mean nothing.
bool isPossible(const Rules& rules, const Position& position);

/// Every legal move, sorted by origin, target and men taken. A finished position has none.
MoveList legalMoves(const Rules& rules, const Position& position);

/// The same in the order a1, b1, c1, a2..., so that examples start from the near side.
std::vector<Move> movesByRank(const Rules& rules, const Position& position);

/// The men and the hands after a move, with no ban.
[[gnu::always_inline]] inline Position menAfter(const Position& position, Move move) {
  return {.mover = position.waiting ^ move.victims(),
          .waiting = (position.mover ^ setOf(move.from)) | setOf(move.to),
          .moverHand = position.waitingHand,
          .waitingHand = static_cast<std::uint8_t>(position.moverHand - int{move.isPlacement()}),
          .toMove = opposite(position.toMove)};
}

/// The same with the bans that the move starts or leaves standing.
Position withBansAfter(const Rules& rules, const Position& position, Move move);

/// The position after a legal move.
[[gnu::always_inline]] inline Position play(const Rules& rules, const Position& position,
                                            Move move) {
  return rules.hasBans() ? withBansAfter(rules, position, move) : menAfter(position, move);
}

/// The same men with the other side to move, as after a pass.
inline Position turned(const Position& position) {
  Position after = position.flipped();
  after.waitingBan = {};
  return after;
}

/// How many lines the move completes.
int linesMade(const Rules& rules, const Position& position, Move move);

/// Where the man on `from` could go if his side were to move him.
PointSet stepsFrom(const Rules& rules, const Position& position, Point from);

/// Those of a side's `men` that a mill may take next. No line within his `home` counts.
inline PointSet removableAmong(const Rules& rules, const LineSets& lines, PointSet men,
                               int inHand = 0, PointSet home = 0) {
  if (rules.millsProtect == Protection::never) return men;
  const PointSet inLines = lines.inLines(men, home);
  const bool isAbsolute =
      rules.millsProtect == Protection::always ||
      (rules.millsProtect == Protection::aboveThree && sizeOf(men) + inHand > fewestMen);
  return men != inLines || isAbsolute ? men ^ inLines : men;
}
/// The same of the waiting men.
PointSet removableMen(const Rules& rules, const Position& position);

/// The ways to take up to `most` of the waiting men, sorted. Each is a move with captures alone,
/// in an order in which they can be made. If no man can be taken, the one way takes none.
template <class Visit>
void forEachCapture(const Rules& rules, const Position& position, int most, Visit visit) {
  const PointSet firsts = most > 0 ? removableMen(rules, position) : 0;
  if (firsts == 0) return visit(Move::pass());
  std::array<PointSet, maxPoints> seconds;
  PointSet men = firsts;
  for (const Point first : PointsOf(firsts)) {
    Position after = position;
    after.waiting ^= only(first);
    men |= seconds[first] = most > 1 ? removableMen(rules, after) : 0;
  }
  const auto canTake = [&](Point first, Point second) {
    return contains(firsts, first) && contains(seconds[first], second);
  };
  for (const Point low : PointsOf(men)) {
    for (const Point high : PointsOf(most > 1 ? men & ~firstPoints(low + 1) : 0)) {
      if (canTake(low, high)) {
        visit(Move::pass().taking(low, high));
      } else if (canTake(high, low)) {
        visit(Move::pass().taking(high, low));
      }
    }
    if (contains(firsts, low) && seconds[low] == 0) visit(Move::pass().taking(low));
  }
}

/// Why a move may not be made.
struct Refusal {
  enum class Reason : std::uint8_t {
    gameOver,
    nothingIsCaptured,
    nobodyPasses,
    hasMove,
    captureAlone,
    // Of the man that moves.
    stillPlacing,
    handEmpty,
    noOwnMan,
    // Of the point that he goes to.
    occupied,
    bannedAtStart,
    closedToPlacing,
    outOfReach,
    barred,
    // Of the men that he takes.
    noMill,
    tooManyTaken,
    noOtherMan,
    safeInMill,
    othersOutsideMills,
    captureMissing,
  };

  Reason reason;
  Point point = noPoint;  ///< the one that it is about, if any
};

/// Nothing if the move is legal. It goes by the same conditions as legalMoves().
std::optional<Refusal> refusalOf(const Rules& rules, const Position& position, Move move);

/// Why the position is finished, if it is.
std::optional<Ending> endingOf(const Rules& rules, const Position& position);

/// A line that ends the game, of a position that is finished so.
PointSet winningLine(const Rules& rules, const Position& position);

/// The value of a finished game for the side that would move: a loss in 0 or a draw.
Value finalValue(const Rules& rules, Ending ending);

}  // namespace morris
