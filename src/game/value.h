#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace morris {

enum class Outcome : std::uint8_t { loss, draw, win };

constexpr Outcome opposite(Outcome outcome) {
  return static_cast<Outcome>(2 - static_cast<int>(outcome));
}

/// What best play gives the side to move. A greater value is a better one: the winner hurries and
/// the loser delays.
struct Value {
  Outcome outcome = Outcome::draw;
  int plies = 0;  ///< single turns to the end; 0 for a draw

  static constexpr int endless = 1'000'000'000;  ///< more plies than any game has

  static constexpr Value win(int plies) { return {.outcome = Outcome::win, .plies = plies}; }
  static constexpr Value loss(int plies) { return {.outcome = Outcome::loss, .plies = plies}; }
  static constexpr Value draw() { return {}; }

  constexpr bool isWin() const { return outcome == Outcome::win; }
  constexpr bool isDraw() const { return outcome == Outcome::draw; }
  constexpr bool isLoss() const { return outcome == Outcome::loss; }

  /// The value of a move into a position of this value, for the side that makes it, counting it.
  constexpr Value forPreviousMover() const {
    return isDraw() ? draw() : Value{.outcome = opposite(outcome), .plies = plies + 1};
  }

  /// Undoes forPreviousMover().
  constexpr Value forNextMover() const {
    return isDraw() ? draw() : Value{.outcome = opposite(outcome), .plies = plies - 1};
  }

  // Nothing lies between each of these and the value.
  constexpr Value justWorse() const {
    return isDraw() ? loss(endless) : Value{outcome, plies + (isWin() ? 1 : -1)};
  }
  constexpr Value justBetter() const {
    return isDraw() ? win(endless) : Value{outcome, plies + (isWin() ? -1 : 1)};
  }

  constexpr bool operator==(const Value&) const = default;
  constexpr std::strong_ordering operator<=>(const Value& other) const {
    if (outcome != other.outcome) return outcome <=> other.outcome;
    return isWin() ? other.plies <=> plies : plies <=> other.plies;
  }
};

/// The values from `worst` to `best`, both included.
struct ValueRange {
  Value worst;
  Value best;

  constexpr bool holds(Value value) const { return worst <= value && value <= best; }
  constexpr Value nearest(Value value) const { return std::clamp(value, worst, best); }
  /// What best moves lead to from positions of these values.
  constexpr ValueRange forNextMover() const { return {best.forNextMover(), worst.forNextMover()}; }
  auto operator<=>(const ValueRange&) const = default;
};

inline constexpr ValueRange allValues = {Value::loss(0), Value::win(1)};

}  // namespace morris
