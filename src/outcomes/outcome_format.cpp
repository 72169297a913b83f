#include "outcomes/outcome_format.h"

#include <xxhash.h>

namespace morris {

std::uint64_t sectionChecksum(std::span<const std::byte> content, std::uint64_t start) {
  return XXH3_64bits_withSeed(content.data(), content.size(), start);
}

TableCut::TableCut(const Board& board, const OutcomeTable& table)
    : sector(Sector::ofBytes(table.sector)),
      toMove(table.side == 1 ? Colour::black : Colour::white),
      lanes(table.lanes),
      entries(static_cast<std::uint32_t>(choose(board.size() - sector.mover, sector.waiting))),
      parts((entries + longestBlock - 1) / longestBlock),
      length((entries + parts - 1) / parts) {}

}  // namespace morris
