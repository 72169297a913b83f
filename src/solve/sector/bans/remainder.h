#pragma once

#include <vector>

#include "solve/sector/bans/ban_layout.h"

namespace morris {

/// The men of a block as a capture leaves them, or as they are, under a symmetry that leads to
/// their group. It finds the positions in which they are to move, given the men who have `moved`.
struct Remainder {
  PointSet men;
  const RowGroup* group;
  const Permutation* symmetry;
  PointSet onLanes;  ///< under it
  Ban ban;           ///< none if the capture has lifted it
  /// Null if there is no ban, or if it takes another symmetry to lead to its block.
  const BanBlock* block = nullptr;

  /// A man who goes to the end of the barred step lifts the ban.
  bool keepsBan(PointSet moved) const { return ban && !contains(moved, ban.to); }
  std::size_t placeIn(const BanShape& shape, PointSet moved) const {
    return shape.placeOf({block, symmetry}, moved);
  }
  std::size_t placeIn(const Layout& layout, const Shape& shape, PointSet moved) const {
    return placeOf(layout, shape, *group, onLanes, symmetry->ofSet(moved));
  }
};

/// A symmetric position has several entries. Any one will do to read it, but all must be written.
enum class Entries : std::uint8_t { any, all };

/// Those that a move leaves of the block's men, if it leads to the `next` sector.
void findRemainders(const BanLayout& bans, const BanBlock& block, Sector next, Entries entries,
                    std::vector<Remainder>& found);

}  // namespace morris
