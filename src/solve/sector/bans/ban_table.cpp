#include "solve/sector/bans/ban_table.h"

namespace morris {

PackedRanks::PackedRanks(int bits, int size)
    : lowBits_(std::max(bits, 0) / 2),
      count_(choose(bits, size)),
      low_(std::size_t{1} << lowBits_),
      high_(std::size_t{1} << (std::max(bits, 0) - lowBits_)) {
  for (PointSet low = 0; low < low_.size(); ++low) low_[low] = rankAmong(low, ~PointSet{0});
  for (PointSet high = 0; high < high_.size(); ++high) {
    const int onLow = size - sizeOf(high);
    // With the lowest of the low bits, which add nothing to a rank.
    if (onLow >= 0 && onLow <= lowBits_)
      high_[high] = rankAmong(high << lowBits_ | firstPoints(onLow), ~PointSet{0});
  }
}

}  // namespace morris
