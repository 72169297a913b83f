#pragma once

// The public interface of the morris library: load rules, solve, list moves, probe and sample.
//
// Rules, Rules::Game and Database are cheap to copy, never change, and may be used from many
// threads at once. Every failure throws morris::api::Error.
//
// A value is under the rules as they are written. A position has clock 0 unless one is given, and
// only a Rules::Game has a history. Apart from rank(), a call throws if its answer is undecided, as
// it may be without the tables for the move limit.

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace morris::api {

/// Of the library, as "MAJOR.MINOR.PATCH".
std::string libraryVersion();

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
  int plies = 0;               ///< single turns to the end; 0 for a draw
  bool mayTakeLonger = false;  ///< avoiding a draw rule may take more than `plies`
};

/// Indexes into Rules::points().
struct Move {
  int from = -1;       ///< -1 for a placement
  int to = -1;         ///< -1 for a pass
  int taken = -1;      ///< -1 if no man is taken
  int alsoTaken = -1;  ///< the second man, where a double mill takes two
};

/// Bit `n` of a side's men stands for Rules::points()[n].
struct Position {
  std::uint32_t white = 0;
  std::uint32_t black = 0;
  int whiteInHand = 0;
  int blackInHand = 0;
  Colour toMove = Colour::white;
  /// The step that a side may not take at its next turn, under mill_to_mill. By default none.
  Move whiteBarred = {};
  Move blackBarred = {};
};

// Further types are nested in these two classes, so that they clash with no name of a program that
// uses this namespace.

class Rules {
 public:
  class Game;

  /// A position in words. What is left out is inferred, if only one answer is possible.
  struct Setup {
    std::string white;  ///< points, such as "a1 b2"
    std::string black;
    std::optional<int> whiteInHand;
    std::optional<int> blackInHand;
    std::optional<Colour> toMove;
    std::string whiteBarred = {};  ///< a step, such as "b4-a4"
    std::string blackBarred = {};
  };

  /// The names of the shipped games.
  static std::vector<std::string> shipped();

  /// A shipped game, such as "nine", or the path of a rule file. A change is "KEY=VALUE".
  explicit Rules(const std::string& nameOrPath, const std::vector<std::string>& changes = {});

  /// The name with any changes: "three moving=jump".
  std::string label() const;
  std::string title() const;
  std::string fingerprint() const;
  /// Whether a side can be barred from a step.
  bool hasBans() const;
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
  /// Reads such a name, in any spelling that the program takes. The move need not be legal.
  Move parse(const std::string& move) const;

  Position setUp(const Setup& setup) const;
  /// "White a1 b2 (1 in hand); Black c3 (2 in hand); Black to move".
  std::string describe(const Position& position) const;

 private:
  friend class Database;
  struct State;
  std::shared_ptr<const State> state_;
};

/// A position with its history, to which repetition and the move limit apply. It may stop in the
/// middle of a move, with a mill closed and its capture owed.
class Rules::Game {
 public:
  /// `clock` plies have gone since the last placement or capture.
  Game(const Rules& rules, const Position& start, int clock = 0);
  /// Reads Sanmill's FEN, which only the board of Nine Men's Morris has.
  Game(const Rules& rules, const std::string& fen);

  /// With these moves played, such as "d6 f4".
  Game after(const std::string& moves) const;
  /// With the last move taken back.
  Game before() const;

  bool owesCapture() const;
  /// Throws while a capture is owed.
  Position position() const;
  int clock() const;
  /// The names of the moves played, and of those that are legal now.
  std::vector<std::string> history() const;
  std::vector<std::string> moves() const;
  /// Why the game is over, or else empty.
  std::string ending() const;
  /// On what a FEN or the moves held that was passed over.
  std::vector<std::string> remarks() const;
  std::string fen() const;
  /// The board, with no values.
  std::string svg() const;

 private:
  friend class Database;
  struct State;
  explicit Game(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  std::shared_ptr<const State> state_;
};

class Database {
 public:
  /// For a call that may take long.
  struct Control {
    const std::atomic<bool>* stop = nullptr;  ///< once this is set, the call throws
    /// Is told the part that is done, from 0 to 1, on any thread. It may be empty.
    std::function<void(double)> onProgress;
  };

  struct SolveOptions {
    std::string folder;
    std::optional<std::uint64_t> memory;  ///< in bytes
    bool withLimit = true;                ///< also build the tables for the move limit
  };

  struct RankedMove {
    std::string name;  ///< if a capture is owed, only the man to take
    Value value;       ///< for the mover, counting the move
    Value withoutHistory;
    bool isExact = true;  ///< false if it is undecided: the move is worth `value`, or a draw
    // Of a drawing move.
    int replies = 0;
    int losingReplies = 0;
    std::optional<double> risk;  ///< where a line captures: an estimate that the opponent errs
  };

  /// Which positions are wanted, as for `morris export table`.
  struct Query {
    enum class Order { table, random, play };

    std::uint64_t count = 1;
    Order order = Order::random;
    std::uint32_t seed = 1;
    std::vector<std::string> sectors;  ///< such as "6,4"; none means all
    std::optional<Outcome> outcome;
    std::optional<int> leastPlies;
    std::optional<int> mostPlies;
    bool onlyMove = false;
    bool zugzwang = false;
    bool fold = false;
    bool withBest = true;
  };

  struct Row {
    Position position;
    Value value;
    std::vector<Move> best;
  };

  /// Solves a game of any size, or goes on with a solve that was stopped, and opens the result.
  static Database solve(const Rules& rules, const SolveOptions& options, const Control& control);
  static Database solve(const Rules& rules, const SolveOptions& options) {
    return solve(rules, options, {});
  }
  static Database solve(const Rules& rules) { return solve(rules, {}); }

  /// Looks in `folder`, or where the program does if that is empty. A game that takes about a
  /// second is solved if need be.
  explicit Database(const Rules& rules, const std::string& folder = "");

  Value probe(const Position& position) const;
  /// For the side that makes the move, counting it.
  Value probe(const Position& position, const Move& move) const;
  /// The moves that keep both the outcome and the plies.
  std::vector<Move> bestMoves(const Position& position) const;

  // The same with `clock` plies gone since the last placement or capture.
  Value probeAtClock(const Position& position, int clock) const;
  Value probeAtClock(const Position& position, int clock, const Move& move) const;
  std::vector<Move> bestMovesAtClock(const Position& position, int clock) const;

  /// probe() of each, on all cores. It is far faster for many, since it reads each block less
  /// often.
  std::vector<Value> probeAll(const std::vector<Position>& positions, const Control& control) const;
  std::vector<Value> probeAll(const std::vector<Position>& positions) const {
    return probeAll(positions, {});
  }
  /// The legal moves, the best first, as `morris best` ranks them. None once the game is over.
  std::vector<RankedMove> rank(const Rules::Game& game) const;
  /// Different positions, fewer than were asked for if no more pass the filters.
  std::vector<Row> sample(const Query& query, const Control& control) const;
  std::vector<Row> sample(const Query& query) const { return sample(query, {}); }

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace morris::api

#pragma GCC visibility pop
