#pragma once

#include <span>
#include <vector>

#include "solve/sector/bans/mills.h"
#include "solve/sector/layout/tables.h"

namespace morris {

/// One side's men, with a step from mill to mill that they are barred from. A table has an entry
/// here for each set of the other side's men that leaves the step's end empty.
struct BanBlock {
  PointSet men;
  Ban step;
  PointSet free;  ///< for the other side
  std::uint32_t number;
  SymmetrySet keptBy;  ///< of the men
  Packer packer{free};
};

/// The symmetries that turn the men into those of their blocks. They also lead to the men's group.
SymmetrySet symmetriesToBlocks(const Layout& layout, PointSet men);

/// All the blocks of a side with so many men, up to symmetry.
class BanBlocks {
 public:
  /// A block, and the symmetry that leads to it.
  struct Image {
    const BanBlock* block = nullptr;
    const Permutation* symmetry = nullptr;
  };

  BanBlocks(const Layout& layout, const Mills& mills, int men, bool flies);

  const std::vector<BanBlock>& all() const { return blocks_; }
  /// Each has the blocks of one set of men.
  const std::vector<std::span<const BanBlock>>& families() const { return families_; }

  // The step must lead from mill to mill.
  Image find(PointSet men, Ban step) const {
    return find(men, step, std::countr_zero(symmetriesToBlocks(layout_, men)));
  }
  /// Under one of the symmetriesToBlocks().
  Image find(PointSet men, Ban step, int symmetry) const;
  template <class Visit>
  void forEachImage(PointSet men, Ban step, Visit visit) const {
    for (SymmetrySet left = symmetriesToBlocks(layout_, men); left != 0; left &= left - 1)
      visit(find(men, step, std::countr_zero(left)));
  }

 private:
  const Layout& layout_;
  std::vector<BanBlock> blocks_;
  std::vector<std::span<const BanBlock>> families_;
  /// For each group, where its sets of men start in `firstOf_`.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> firstOf_;  ///< the number of each set's first block
};

}  // namespace morris
