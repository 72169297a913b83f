#pragma once

#include <optional>
#include <vector>

#include "analysis/oracle.h"
#include "game/situation.h"

namespace morris {

/// A position's value and moves in a game with a history.
struct Assessment {
  std::optional<Ending> ending;  ///< if the game is over; then there are no moves
  Value value;
  Value tableValue;
  std::vector<ValuedMove> moves;  ///< best first
  std::size_t firstChoices = 0;   ///< so many at the front are as good as the first in every way
  /// Whether the rule gave some move another value than the table does.
  bool repetitionChanged = false;
  bool moveLimitChanged = false;
  /// Set where the rule could not be fully taken into account, and might turn a win or a loss of
  /// some move into a longer one or a draw. A draw is always certain.
  bool repetitionInDoubt = false;
  bool moveLimitInDoubt = false;

  bool isExact() const { return !repetitionInDoubt && !moveLimitInDoubt; }
  /// Whether `value` holds, even if the values of other moves are in doubt.
  bool isValueCertain() const;
  /// Whether best() holds too. A loss that is in doubt may be as good as a draw.
  bool areBestCertain() const { return value.isWin() ? isValueCertain() : isExact(); }
  /// The moves that keep both the outcome and the plies, in the order of `moves`.
  std::vector<Move> best() const { return movesWorth(value, moves); }
};

/// Moves of equal value keep the order of legalMoves(). `begun` is as for the oracle.
Assessment assess(const Oracle& oracle, const Game& game, std::optional<Move> begun = {});
/// The one ranking. It puts first the drawing moves that set the best trap: where a line captures
/// those with the greatest risk, and elsewhere those with the most losing replies.
void rankTraps(const Oracle& oracle, const Game& game, Assessment& assessment);
/// Both of those, with the replies counted in any game.
Assessment assessWithTraps(const Oracle& oracle, const Game& game, std::optional<Move> begun = {});
/// The first choices alone, which is faster. The game must not be over.
std::vector<ValuedMove> firstChoices(const Oracle& oracle, const Game& game,
                                     std::optional<Move> begun = {});

/// A game with the move limit at this clock, but with no repetition.
Game gameAtClock(const Rules& rules, const Position& position, int clock,
                 std::optional<Move> begun);
/// The value and the best moves in that game.
Assessment assessAtClock(const Oracle& oracle, const Position& position, int clock,
                         std::optional<Move> begun = {});

/// Which of equally good moves a line takes: the ranking's, or the first of movesByRank().
enum class Taste : std::uint8_t { traps, nearSide };

/// Best play to the game's end or for `length` plies. It starts with the first of `ranked`, if any.
std::vector<Move> bestLine(const Oracle& oracle, Game game, int length, Taste taste,
                           std::span<const ValuedMove> ranked = {});

/// All that `best` says of a position. Where a capture is owed, the moves are the ways to take a
/// man, and their plies count the move that they complete.
struct Advice {
  Situation situation;
  Assessment assessment;
  std::vector<Move> line;
  Game afterLine;
  /// Where the move limit spoils a win: the first stretch of one of its fastest lines.
  std::optional<int> spoiltStretch;
};

Advice advise(const Oracle& oracle, const Situation& situation, int lineLength);

}  // namespace morris
