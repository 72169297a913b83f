#pragma once

// The positions that play can reach, as the sector solver finds them by going forward. Neither draw
// rule ends a game here. The rules must have no ruleBeyondSectors().

#include <map>
#include <memory>
#include <optional>

#include "game/tally.h"
#include "solve/sector_solver.h"

namespace morris {

/// Safe for many threads.
class Reach {
 public:
  virtual ~Reach() = default;

  virtual bool contains(const Position& position) const = 0;
  /// The plies of a shortest game to a position that it contains, if it has kept those.
  virtual std::optional<int> pliesTo(const Position& /*position*/) const { return std::nullopt; }
  /// At most so many of its positions in the sector have such values, if it has counted them.
  virtual std::optional<std::uint64_t> mostWithin(Sector /*sector*/, ValueRange /*range*/) const {
    return std::nullopt;
  }

  /// The least of a position and of those of its images that it contains.
  Position leastImage(const Board& board, const Position& position) const {
    Position least = position;
    for (const Permutation& symmetry : board.symmetries()) {
      if (const Position image = position.image(symmetry); image < least && contains(image))
        least = image;
    }
    return least;
  }
  bool standsForItsClass(const Board& board, const Position& position) const {
    return leastImage(board, position) == position;
  }
};

/// A position that takes as many plies to reach as any.
struct Farthest {
  Position position;
  int plies = 0;
  bool mayBeFarther = false;  ///< the forward pass counts no further
};

struct ReachCounts {
  std::map<Sector, Tally> positions;
  std::map<Sector, Tally> classes;  ///< under the board's symmetries
  /// The classes with no man in hand and enough left to play, with the colours ignored too.
  std::uint64_t endgames = 0;
  Farthest farthest;
  std::optional<Position> longestWin;
};

inline Tally sumOf(const std::map<Sector, Tally>& bySector) {
  Tally sum;
  for (const auto& [sector, tally] : bySector) sum.add(tally);
  return sum;
}

/// Keeps every distance in memory, and needs no database.
std::unique_ptr<const Reach> measureReach(const Rules& rules, const SolveOptions& options = {});

/// Stores the positions with the finished database in that folder, and counts them by its values.
/// It goes on from whatever sound part of that is there. Throws MachineError and NewerFormat.
ReachCounts storeReach(const Rules& rules, const std::filesystem::path& folder,
                       const SolveOptions& options = {});
/// Whether that would have nothing left to work out, unless the file is damaged.
bool hasReachCounts(const Rules& rules, const std::filesystem::path& folder);
/// Null unless all the positions are stored and counted there. An error on damage ends with
/// `howToMend`.
std::unique_ptr<const Reach> storedReach(const Rules& rules, const std::filesystem::path& folder,
                                         const std::string& howToMend);

}  // namespace morris
