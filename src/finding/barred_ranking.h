#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/bans.h"

namespace morris {

/// Numbers the positions of a sector that have a ban: by a MillPair for each side that has one, and
/// then by the arrangement of the other men. Some ranks have no position.
class BarredRanking {
 public:
  /// The rules must outlive it.
  BarredRanking(const Rules& rules, Sector sector);

  std::uint64_t size() const { return parts_.back().end(); }
  std::optional<Position> at(std::uint64_t rank, Colour toMove) const;
  /// Its bans must be live.
  std::uint64_t rankOf(const Position& position) const;

  struct Run {
    std::uint64_t first;
    std::uint64_t end;
  };
  /// Short runs of ranks that have an image of every position, and few more.
  std::vector<Run> runsUpToSymmetry() const;

 private:
  /// The positions in which the same sides have a ban. A side with none has one empty pair.
  struct Part {
    std::vector<MillPair> mover;
    std::vector<MillPair> waiting;
    std::uint64_t first = 0;
    std::uint64_t stride = 0;  ///< room for the arrangements beside any two pairs

    std::uint64_t end() const { return first + mover.size() * waiting.size() * stride; }
  };

  /// The men who are in neither pair.
  Sector beside(MillPair mover, MillPair waiting) const;

  const Rules* rules_;
  Sector sector_;
  std::array<Part, 3> parts_;  ///< for the mover's ban, the waiting side's, and both
};

}  // namespace morris
