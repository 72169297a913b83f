#pragma once

#include <optional>
#include <span>
#include <vector>

#include "outcomes/rating_search.h"

namespace morris {

/// Finds how a winner forces the end of the present stretch without giving up his win. An outcome
/// alone does not show that: he could keep it, and go round in circles until the game is drawn.
///
/// It looks ever deeper among the moves that keep the win, so what it finds is the shortest way. It
/// keeps what it has learnt for the next move.
class CaptureSearch {
 public:
  explicit CaptureSearch(RatingSearch& ratings)
      : ratings_(ratings), rules_(ratings.file().rules()) {}

  /// The first of the positions in which the side to move cannot hold out for `plies`. He must have
  /// lost in each. Nothing if there is none, or if finding one would take more than the `effort`.
  /// The winner must keep away from the `drawn` positions, which are sorted.
  std::optional<std::size_t> soonestLost(std::span<const Position> positions, int plies,
                                         const std::vector<Position>& drawn, std::uint64_t effort);

 private:
  /// What is known of the plies that the winner needs from a position.
  struct Known {
    Position position;
    bool winnerMoves = false;
    std::uint8_t bestMove = 0;  ///< the last that settled it, by its place in the order of moves
    std::int8_t moreThan = 0;
    std::int8_t atMost = never;
  };

  static constexpr int never = INT8_MAX;

  bool endsWithin(const Position& position, bool winnerMoves, int plies);
  /// Whether the loser, who is to move, is seen to be far from losing.
  [[gnu::noinline]] bool plainlyEscapes(const Position& position);
  bool endsByMoves(Known& known, int plies);
  bool endsAfter(const Position& position, Move move, bool winnerMoves, int plies);
  [[gnu::noinline]] std::vector<Move> orderedMoves(const Position& position,
                                                   bool winnerMoves) const;
  bool isOutOfEffort() const { return ratings_.effort() + visits_ > lastEffort_; }

  RatingSearch& ratings_;
  const Rules& rules_;
  std::vector<Known> known_;
  std::vector<Position> drawn_;
  std::uint64_t visits_ = 0;
  std::uint64_t lastEffort_ = 0;
};

}  // namespace morris
