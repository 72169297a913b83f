#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "game/moves.h"

namespace morris {

/// What counts as a gain: winning the game, or also a man that cannot be taken back at once.
enum class Gain : std::uint8_t { game, man };

/// Looks ahead as a person would, with no tables, for a gain that one side can force. `moves`
/// counts that side's own.
class GainSearch {
 public:
  using Line = std::vector<Move>;

  /// Men are counted from how the two sides stand in `start`. `rules` must outlive the search.
  GainSearch(const Rules& rules, const Position& start, Colour gainer, Gain gain);

  /// Whether the gain takes no more than so many moves, whichever side is to move.
  bool forces(const Position& position, int moves);
  /// The fewest moves that it takes, if `most` are enough.
  std::optional<int> distance(const Position& position, int most);
  /// Of the defender's moves, the most natural among those that put the gain off longest.
  Move stoutestReply(const Position& position, int most);
  /// The gainer's ways against those replies, but no more than `most` of them. He is to move.
  std::vector<Line> lines(const Position& position, int moves, std::size_t most);

 private:
  /// So few moves are known to be too few, and so many to be enough.
  struct Known {
    int tooFew = 0;
    int enough = Value::endless;
  };

  bool isAhead(const Position& position) const;
  /// The defender is to move.
  bool isGained(const Position& position) const;

  const Rules& rules_;
  Colour gainer_;
  Gain gain_;
  int firstLead_;
  std::unordered_map<Position, Known, PositionHash> known_;
};

}  // namespace morris
