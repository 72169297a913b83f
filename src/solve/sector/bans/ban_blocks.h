#pragma once

#include <span>
#include <unordered_map>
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
  Packer packer{free};
  std::uint32_t number;
};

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

  /// The step must lead from mill to mill.
  Image find(PointSet men, Ban step) const;

 private:
  const Permutation& symmetryFor(PointSet men) const;

  const Layout& layout_;
  std::vector<BanBlock> blocks_;
  std::vector<std::span<const BanBlock>> families_;
  std::unordered_map<PointSet, const BanBlock*> firstOf_;
};

}  // namespace morris
