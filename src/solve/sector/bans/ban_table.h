#pragma once

#include <memory>
#include <span>

#include "solve/sector/bans/ban_layout.h"

namespace morris {

/// An entry for each position of a sector in which one side has a ban, or else no table at all.
template <class Entry>
struct BanTable {
  BanShape shape;
  Entry* entries = nullptr;
  std::shared_ptr<void> memory;  ///< if it has a share in that

  explicit operator bool() const { return entries != nullptr; }
  const BanBlocks& blocks() const { return *shape.blocks; }
  std::span<Entry> entriesOf(const BanBlock& block) const {
    return {entries + shape.startOf(block), shape.blockSize};
  }
  Entry& at(BanBlocks::Image image, PointSet others) const {
    return entries[shape.placeOf(image, others)];
  }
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

  /// One that is lifted is no step from mill to mill, and so not the best.
  Score with(Ban moverBan) const { return moverBan == bestStep ? ifBarred : ifFree; }
};

using WaitingBans = BanTable<BarredWaiting>;

/// The scores of all of a sector's positions with a ban.
struct BanValues {
  MoverBans mover;
  WaitingBans waiting;
};

}  // namespace morris
