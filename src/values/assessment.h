#pragma once

#include <optional>
#include <vector>

#include "game/situation.h"
#include "values/refutation.h"

namespace morris {

/// A position's value, and its moves as they are ranked.
struct Assessment {
  std::optional<Ending> ending;  ///< if the game is over; then there are no moves
  Worth value;
  Value tableValue;               ///< with neither draw rule
  std::vector<ValuedMove> moves;  ///< best first
  std::size_t firstChoices = 0;   ///< so many at the front are as good as the first in every way

  /// Set if the value of any move is undecided.
  Doubt doubt() const { return doubtAmong(moves); }
  bool isExact() const { return doubt() == Doubt::none; }
  /// The moves that keep both the outcome and the plies, in the order of `moves`.
  std::vector<Move> best() const { return ending ? std::vector<Move>() : bestOf(moves).moves; }
  /// The position's, from those of its moves that have its outcome.
  std::optional<int> stretch() const;
};

/// Moves of equal value keep the order of legalMoves().
Assessment assess(const Oracle& oracle, const Game& game);
/// With no table: whatever does not end the game within three plies counts as a draw. The game must
/// not be over.
Assessment assessBySight(const Game& game);
/// The one ranking. It puts first the drawing moves that set the best trap: where a line captures
/// those with the greatest risk, and elsewhere those with the most losing replies.
void rankTraps(const Oracle& oracle, const Game& game, Assessment& assessment);
/// Both of those, with the replies counted in any game.
Assessment assessWithTraps(const Oracle& oracle, const Game& game);
/// The first choices alone, which is faster. The game must not be over.
std::vector<Move> firstChoices(const Oracle& oracle, const Game& game);

/// Which of equally good moves a line takes: the ranking's, or the first of movesByRank().
enum class Taste : std::uint8_t { traps, nearSide };

/// Best play to the game's end or for `length` plies, or until the value is undecided. It starts
/// with the first of `ranked`, if any.
std::vector<Move> bestLine(const Oracle& oracle, Game game, int length, Taste taste,
                           std::span<const ValuedMove> ranked = {});

/// A move that gives up an outcome, and why it does.
struct Mistake {
  Move move{};
  Refutation refutation;
};

/// All that `best` says of a position. Where a capture is owed, the moves are the ways to take a
/// man, and their plies count the move that they complete.
struct Advice {
  Situation situation;
  Assessment assessment;
  std::vector<Move> line;
  Game afterLine;
  /// Where the move limit spoils a win: the first stretch of one of its fastest lines.
  std::optional<int> spoiltStretch;

  // Only from explainMistakes().
  std::optional<Mistake> lastMistake;  ///< if the move that led here was one
  std::vector<Mistake> mistakes;       ///< in the order of the ranking
  bool showsMoments = false;           ///< whether text adds a diagram to each
};

Advice advise(const Oracle& oracle, const Situation& situation, int lineLength);
/// It follows a line to the end for each, and so takes far longer than advise().
void explainMistakes(const Oracle& oracle, Advice& advice);

}  // namespace morris
