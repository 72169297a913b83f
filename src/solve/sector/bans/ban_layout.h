#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "solve/sector/bans/ban_blocks.h"

namespace morris {

/// Where a table has the positions of a sector in which one side has a ban.
struct BanShape {
  const BanBlocks* blocks = nullptr;
  const PackedRanks* ranks = nullptr;
  int others = 0;  ///< the men of the other side
  std::size_t blockSize = 0;

  std::size_t size() const { return blocks->all().size() * blockSize; }
  /// A block's entries are in the order of forEachSubset() over its free points.
  std::size_t startOf(const BanBlock& block) const { return block.number * blockSize; }
  std::uint32_t rankIn(const BanBlock& block, PointSet otherMen) const {
    assert(containsAll(block.free, otherMen) && sizeOf(otherMen) == others);
    return ranks->of(block.packer.pack(otherMen));
  }
  /// The men are as they stand before the symmetry.
  [[gnu::always_inline]] std::size_t placeOf(BanBlocks::Image image, PointSet otherMen) const {
    return startOf(*image.block) + rankIn(*image.block, image.symmetry->ofSet(otherMen));
  }
};

/// All that it takes to find the entry of a position with a ban, in any sector of a game.
class BanLayout {
 public:
  BanLayout(const Rules& itsRules, const Layout& itsLayout);

  BanShape ofMover(Sector sector) const;
  BanShape ofWaiting(Sector sector) const { return ofMover(sector.after(Action::step)); }

  const Rules& rules;
  const Layout& layout;
  const Mills mills{rules, layout.board};

 private:
  /// The number of men who may step, and whether they fly.
  using Steppers = std::pair<int, bool>;

  /// They are made when first asked for, since a look-up needs few of them.
  struct Blocks {
    std::once_flag made;
    std::unique_ptr<const BanBlocks> blocks;
  };

  Steppers moverOf(Sector sector) const;

  /// A block leaves no more points free, since it takes a line and the end of a step.
  const PackedRanks ranks_{rules.board.size() - rules.board.shortestLine() - 1};
  mutable std::map<Steppers, Blocks> blocks_;
};

/// Null in a game with no bans.
inline std::unique_ptr<const BanLayout> banLayoutOf(const Rules& rules, const Layout& layout) {
  return rules.hasBans() ? std::make_unique<const BanLayout>(rules, layout) : nullptr;
}

}  // namespace morris
