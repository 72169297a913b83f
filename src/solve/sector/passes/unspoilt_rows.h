#pragma once

#include "solve/sector/passes/engine.h"

namespace morris {

/// Reads rows of values as the move limit leaves them, with a draw for each spoilt position. For
/// one thread.
class UnspoiltRows {
 public:
  /// Copies the rows `from` of a slab of the table, and makes the links lead from the copies. Those
  /// last until the next call.
  Rows<const Score> of(const SolvedTable& table, Rows<const Score> slab, std::span<RowLink> links) {
    bytes_.resize(std::max(bytes_.size(), links.size() * slab.width));
    const Rows<Score> copies = {bytes_.data(), slab.width,
                                static_cast<std::uint32_t>(links.size())};
    for (std::uint32_t at = 0; at < copies.count; ++at) {
      const std::span row(slab[std::exchange(links[at].from, at)], slab.width);
      std::ranges::copy(row, copies[at]);
      table.forEachSpoilt(row, [&](std::size_t lane) { copies[at][lane] = drawScore; });
    }
    return copies.toRead();
  }

 private:
  AlignedBytes bytes_;
};

}  // namespace morris
