#pragma once

#include <map>
#include <vector>

#include "game/sector.h"

namespace morris {

enum class Side : std::uint8_t { mover, waiting };

/// A sector up to symmetry, in groups. In a group one side's men stay on a set that is the least of
/// its images, and the other side's go through all their sets.
class SectorWalk {
 public:
  struct Group {
    PointSet men;
    std::uint64_t images;  ///< each of its positions stands for so many
  };

  SectorWalk(const Board& board, Sector sector, Side held)
      : points_(board.points()), sector_(sector), holdsMover_(held == Side::mover) {
    std::map<PointSet, std::uint64_t> images;
    forEachSubset(points_, holdsMover_ ? sector.mover : sector.waiting,
                  [&](PointSet men) { ++images[leastImage(board.symmetries(), men)]; });
    for (const auto& [men, count] : images) groups_.push_back({men, count});
  }

  /// In rising order of their sets.
  const std::vector<Group>& groups() const { return groups_; }

  /// In the order of rankAmong().
  template <class Visit>
  void forEachIn(const Group& group, Colour toMove, Visit visit) const {
    const int others = holdsMover_ ? sector_.waiting : sector_.mover;
    forEachSubset(points_ & ~group.men, others, [&](PointSet men) {
      visit(holdsMover_ ? sector_.position(group.men, men, toMove)
                        : sector_.position(men, group.men, toMove));
    });
  }

 private:
  PointSet points_;
  Sector sector_;
  bool holdsMover_;
  std::vector<Group> groups_;
};

}  // namespace morris
