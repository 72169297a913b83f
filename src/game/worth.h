#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <utility>

#include "game/value.h"

namespace morris {

/// Why an outcome is not known.
enum class Doubt : std::uint8_t { none, limitTables, repetitionSearch, noLengths };

/// A value under the rules as they are written, as far as it is known. A draw rule can make a win
/// or a loss longer, or make it a draw, and can do nothing else.
class Worth {
 public:
  constexpr Worth(Value exact = {}) : bound_(exact) {}

  /// The outcome holds, and takes these plies or more.
  static constexpr Worth orLonger(Value bound) { return {bound, true, Doubt::none}; }
  /// All that a file of outcomes tells. Its bound() says nothing of the length.
  static constexpr Worth withoutLength(Outcome outcome) {
    Worth worth = Value{outcome};
    worth.hasLength_ = false;
    return worth;
  }
  /// Undecided: that, or else a draw.
  static constexpr Worth orDraw(Value bound, Doubt why) { return {bound, false, why}; }

  constexpr bool isDecided() const { return doubt_ == Doubt::none; }
  constexpr Doubt doubt() const { return doubt_; }
  constexpr bool mayTakeLonger() const { return mayTakeLonger_; }

  // None of the three holds of an undecided value.
  constexpr bool isWin() const { return least() == Outcome::win; }
  constexpr bool isDraw() const { return bound_.isDraw(); }
  constexpr bool isLoss() const { return most() == Outcome::loss; }

  /// The worst and the best that the outcome can be.
  constexpr Outcome least() const {
    return isDecided() || bound_.isLoss() ? bound_.outcome : Outcome::draw;
  }
  constexpr Outcome most() const {
    return isDecided() || bound_.isWin() ? bound_.outcome : Outcome::draw;
  }

  constexpr bool hasWinner() const { return isWin() || isLoss(); }
  /// None without a winner, or without a length.
  constexpr std::optional<int> plies() const {
    return hasWinner() && hasLength_ ? std::optional(bound_.plies) : std::nullopt;
  }
  /// The value if no draw rule changes it further. It is no answer unless isDecided().
  constexpr Value bound() const { return bound_; }

  constexpr Worth forNextMover() const {
    Worth next = *this;
    next.bound_ = bound_.forNextMover();
    return next;
  }

  /// By the outcome, with an undecided one between its two, and then by the bound.
  constexpr std::weak_ordering operator<=>(const Worth& other) const {
    return rank() <=> other.rank();
  }
  constexpr bool operator==(const Worth& other) const { return rank() == other.rank(); }

 private:
  constexpr Worth(Value bound, bool mayTakeLonger, Doubt doubt)
      : bound_(bound), mayTakeLonger_(mayTakeLonger), doubt_(doubt) {}

  constexpr std::pair<int, Value> rank() const {
    return {static_cast<int>(least()) + static_cast<int>(most()), bound_};
  }

  Value bound_;
  bool hasLength_ = true;
  bool mayTakeLonger_ = false;
  Doubt doubt_ = Doubt::none;
};

}  // namespace morris
