#include "tables/table_format.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace morris {

TableId::TableId(const TableSet& tables, Sector gameSector)
    : rules(std::stoull(tables.fingerprint(), nullptr, 16)),
      rulesOfValues(tables.holdsStretches()
                        ? std::stoull(tableFingerprint(tables.rules), nullptr, 16)
                        : rules),
      sector(gameSector),
      points(tables.rules.board.size()),
      sides(tables.rules.coloursMatter() ? 2 : 1) {}

TableId TableId::ofValues() const {
  TableId id = *this;
  id.rules = rulesOfValues;
  return id;
}

std::string TableId::fileName() const {
  return fmt::format("{}-{}-{}-{}.table", sector.mover, sector.waiting, sector.moverHand,
                     sector.waitingHand);
}

std::uint32_t TableId::frameChecksum(PointSet mover, std::span<const std::byte> frame) const {
  const std::uint64_t place =
      std::uint64_t{std::bit_cast<std::uint32_t>(sector.bytes())} << 32 | mover;
  return static_cast<std::uint32_t>(
      XXH3_64bits_withSeed(frame.data(), frame.size(), rules ^ place));
}

std::uint64_t headerChecksum(TableHeader header, std::span<const Numbering> numberings) {
  header.checksum = 0;
  return XXH3_64bits_withSeed(&header, sizeof header,
                              XXH3_64bits(numberings.data(), numberings.size_bytes()));
}

std::uint64_t deepChecksum(const TableHeader& header, const DeepList& list) {
  return XXH3_64bits_withSeed(list.data(), list.size() * sizeof(DeepEntry), header.checksum);
}

}  // namespace morris
