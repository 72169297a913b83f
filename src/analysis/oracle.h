#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solve/graph/game_graph.h"
#include "store/database.h"

namespace morris {

/// What a drawing move leaves to the opponent. analysis/traps.h fills it in.
struct Trap {
  int replies = 0;
  int losingReplies = 0;
  // The rest is an estimate, and only made where a line captures.
  /// The chance that a good but fallible player goes wrong now or soon, in parts of `wholeRisk`.
  int risk = 0;
  std::optional<Move> reply;  ///< the most natural one that loses
  Value replyValue;

  static constexpr int wholeRisk = 10'000;

  /// Greater for more replies that lose, and then for fewer that do not.
  std::pair<int, int> byCount() const {
    return {losingReplies, losingReplies > 0 ? losingReplies - replies : 0};
  }
};

/// Values are the mover's, and count the move.
struct ValuedMove {
  Move move;
  Value value;
  // The rest is what assess() makes of a game's history.
  Value tableValue = value;  ///< ignoring repetition and the move limit
  bool isInDoubt = false;    ///< a draw rule that could not be fully applied might change `value`
  /// The outcome holds under the move limit, but keeping within it may take more plies.
  bool mayTakeLonger = false;
  /// Of a win or a loss, where the tables for the move limit were asked: see game/stretch.h.
  std::optional<int> stretch;
  Trap trap;
};

/// Those that have this value, in their order.
std::vector<Move> movesWorth(Value value, std::span<const ValuedMove> moves);

/// Gives a game's database, or throws MissingDatabase.
using OpenDatabase = std::function<Database(const Rules&)>;

/// The one way to ask for a value. It ignores repetition and the move limit, which assess() adds.
/// Below, `begun` is a move that has closed a mill; then only its captures are open.
class Oracle {
 public:
  /// For many questions about the same positions: a listable game's graph, which spares it a
  /// database, and the probes of any other, each of which may be a search.
  struct Memory {
    std::optional<GameGraph> graph;
    std::unordered_map<Position, Value, PositionHash> probes;
  };

  /// Apart from its graph, this one may be asked by many threads at once.
  explicit Oracle(const Database& database);
  /// Opens nothing until a value is asked for, which may then throw MissingDatabase.
  Oracle(Rules rules, OpenDatabase open, Memory* memory = nullptr);

  /// A copy with which assess() applies the move limit exactly, if `open` can give the database of
  /// limitRules(). That is tried once, when it is first needed.
  Oracle withLimit(OpenDatabase open) const;
  /// The oracle of limitRules(). Null if it is not asked for, not needed or not to be had.
  const Oracle* stretches() const;

  const Rules& rules() const { return rules_; }
  bool isListable() const { return isListable_; }
  /// Whether no question, assess() included, can change it any more.
  bool isForManyThreads() const { return database_ && memory_ == nullptr && !isListable_; }
  const Database& database() const;
  /// Of a listable game: one that holds the position, or else all that the start leads to.
  const GameGraph& graph(std::optional<Position> holding = std::nullopt) const;

  /// Of a listable game: the values of graph(holding) if reaching any of `drawn` draws.
  const std::vector<Value>& valuesWithDrawn(const Position& holding,
                                            const std::vector<Position>& drawn) const;

  Value value(const Position& position) const;
  /// For the side that makes the move, counting it.
  Value value(const Position& position, Move move) const {
    return valueOfMove(rules_.tableLimit, move, value(play(position, move)));
  }
  /// Whether the move is worth `least` or more. Faster than value().
  bool reaches(const Position& position, Move move, Value least) const;
  bool secures(const Position& position, Move move, Outcome outcome) const;
  /// Whether just one move does.
  bool hasOnlyMove(const Position& position, Outcome outcome) const;
  /// In the order of legalMoves().
  std::vector<ValuedMove> moves(const Position& position, std::optional<Move> begun = {}) const;
  /// Faster than moves().
  BestMoves best(const Position& position, std::optional<Move> begun = {}) const;

 private:
  struct LimitTables;

  Rules rules_;
  bool isListable_;
  OpenDatabase open_;
  Memory* memory_;
  std::shared_ptr<LimitTables> limit_;
  mutable std::optional<Database> database_;
  mutable std::optional<GameGraph> graph_;
  /// The last answer of valuesWithDrawn(), by the graph's root followed by the drawn positions.
  mutable std::pair<std::vector<Position>, std::vector<Value>> withDrawn_;
};

/// Keeps one oracle for each set of rules, with one memory for all that share their values.
class Oracles {
 public:
  explicit Oracles(OpenDatabase open) : open_(std::move(open)) {}

  const Oracle& of(const Rules& rules);
  /// Another set, which starts with nothing and takes its memory with it.
  Oracles apart() const { return Oracles(open_); }
  /// The user's files that all those rules were read from.
  std::vector<std::string> files() const;

 private:
  OpenDatabase open_;
  std::map<std::string, Oracle::Memory> memories_;
  std::map<std::string, Oracle> oracles_;
};

}  // namespace morris
