#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/pages.h"
#include "solve/sector/bans/ban_blocks.h"
#include "system/descriptor.h"

namespace morris {

/// Gives rankAmong() for the sets of so many of the lowest bits, by two look-ups.
class PackedRanks {
 public:
  PackedRanks(int bits, int size);

  std::size_t count() const { return count_; }
  std::uint32_t of(PointSet packed) const {
    return low_[packed & firstPoints(lowBits_)] + high_[packed >> lowBits_];
  }

 private:
  int lowBits_;
  std::size_t count_;
  std::vector<std::uint32_t> low_;
  std::vector<std::uint32_t> high_;
};

/// An entry for each position of a sector in which one side has a ban. Its contents start
/// arbitrary.
template <class Entry>
class BanTable {
 public:
  /// The other side has `others` men on the `freePoints` that each block leaves.
  BanTable(const BanBlocks& blocks, int freePoints, int others)
      : blocks_(blocks), ranks_(freePoints, others), memory_(freshPages(size())) {}

  const BanBlocks& blocks() const { return blocks_; }
  std::span<std::uint8_t> bytes() const { return {memory_.get(), size()}; }

  /// In the order of forEachSubset() over its free points.
  std::span<Entry> entriesOf(const BanBlock& block) const {
    return {reinterpret_cast<Entry*>(memory_.get()) + block.number * ranks_.count(),
            ranks_.count()};
  }
  std::uint32_t rankIn(const BanBlock& block, PointSet others) const {
    assert(containsAll(block.free, others));
    return ranks_.of(block.packer.pack(others));
  }
  /// `others` are as they stand before the symmetry.
  Entry& at(BanBlocks::Image image, PointSet others) const {
    return entriesOf(*image.block)[rankIn(*image.block, image.symmetry->ofSet(others))];
  }

 private:
  /// In whole pages, for the scratch file.
  std::size_t size() const {
    return roundedUp(blocks_.all().size() * ranks_.count() * sizeof(Entry) + 1,
                     Descriptor::pageBytes);
  }

  const BanBlocks& blocks_;
  PackedRanks ranks_;
  std::shared_ptr<std::uint8_t> memory_;
};

// As in a SolvedTable, the scores of both kinds are for the side that has just moved.

/// The positions in which the side to move has a ban, and the other has none.
using MoverBans = BanTable<Score>;

/// A position in which the waiting side has a ban. The mover may have one too, which matters only
/// if it bars his best step from mill to mill.
struct BarredWaiting {
  Score ifFree;
  Score ifBarred;  ///< from that step
  Ban bestStep;
};

using WaitingBans = BanTable<BarredWaiting>;

}  // namespace morris
