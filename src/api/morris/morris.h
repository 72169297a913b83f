#pragma once

// The public interface of the morris library: load rules, open a database, list moves, probe.
//
// Rules and Database are cheap to copy, never change, and may be used from many threads at once.
// Values ignore repetition, and the move limit unless a clock is given.
// Every failure throws morris::api::Error.

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#pragma GCC visibility push(default)

namespace morris::api {

class Error : public std::runtime_error {
 public:
  enum class Kind {
    input,     ///< bad rules, an impossible position or an illegal move
    database,  ///< a database that is missing or damaged, or a fault of the machine
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

enum class Colour { white, black };
enum class Outcome { loss, draw, win };

/// What best play gives the side to move.
struct Value {
  Outcome outcome = Outcome::draw;
  int plies = 0;  ///< single turns to the end; 0 for a draw
};

/// Bit `n` of a side's men stands for Rules::points()[n].
struct Position {
  std::uint32_t white = 0;
  std::uint32_t black = 0;
  int whiteInHand = 0;
  int blackInHand = 0;
  Colour toMove = Colour::white;
};

/// Indexes into Rules::points().
struct Move {
  int from = -1;       ///< -1 for a placement
  int to = -1;         ///< -1 for a pass
  int taken = -1;      ///< -1 if no man is taken
  int alsoTaken = -1;  ///< the second man, where a double mill takes two

  // A structured binding names the first three members.
  template <std::size_t Index>
  int& get() {
    return std::get<Index>(std::tie(from, to, taken));
  }
  template <std::size_t Index>
  const int& get() const {
    return std::get<Index>(std::tie(from, to, taken));
  }
};

class Rules {
 public:
  /// A shipped game, such as "nine", or the path of a rule file. A change is "KEY=VALUE".
  explicit Rules(const std::string& nameOrPath, const std::vector<std::string>& changes = {});

  /// The name with any changes: "three moving=jump".
  std::string label() const;
  std::string fingerprint() const;
  /// The points' names: a1, a2, and so on.
  std::vector<std::string> points() const;

  Position start() const;
  /// The position after these moves from the start, such as "d6 f4 d2".
  Position after(const std::string& moves) const;
  /// None in a finished position.
  std::vector<Move> moves(const Position& position) const;
  Position play(const Position& position, const Move& move) const;
  /// "a1", "a1-b2", "f2-f4xd5", "g7xb6xd6" or "pass".
  std::string name(const Move& move) const;

 private:
  friend class Database;
  struct State;
  std::shared_ptr<const State> state_;
};

class Database {
 public:
  /// Looks in `folder`, or where the program does if that is empty. A game that takes about a
  /// second is solved if need be.
  explicit Database(const Rules& rules, const std::string& folder = "");

  Value probe(const Position& position) const;
  /// For the side that makes the move, counting it.
  Value probe(const Position& position, const Move& move) const;
  /// The moves that keep both the outcome and the plies.
  std::vector<Move> bestMoves(const Position& position) const;

  // The same under the move limit, with `clock` plies gone since the last placement or capture.
  // The outcome is exact, and the plies are those without the limit. Where the answer needs the
  // tables of `morris solve RULES --with-limit` and they are missing, these throw.
  Value probeAtClock(const Position& position, int clock) const;
  Value probeAtClock(const Position& position, int clock, const Move& move) const;
  std::vector<Move> bestMovesAtClock(const Position& position, int clock) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace morris::api

#pragma GCC visibility pop

template <>
struct std::tuple_size<morris::api::Move> : std::integral_constant<std::size_t, 3> {};

template <std::size_t Index>
struct std::tuple_element<Index, morris::api::Move> {
  using type = int;
};
