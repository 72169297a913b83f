#include "store/table_format.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/text.h"

namespace morris {

TableId::TableId(const Rules& gameRules, Sector gameSector)
    : rules(std::stoull(tableFingerprint(gameRules), nullptr, 16)),
      sector(gameSector),
      points(gameRules.board.size()),
      sides(gameRules.coloursMatter() ? 2 : 1) {}

std::string TableId::fileName() const {
  return fmt::format("{}-{}-{}-{}.table", sector.mover, sector.waiting, sector.moverHand,
                     sector.waitingHand);
}

std::array<std::uint8_t, 4> TableId::sectorBytes() const {
  return {static_cast<std::uint8_t>(sector.mover), static_cast<std::uint8_t>(sector.waiting),
          static_cast<std::uint8_t>(sector.moverHand),
          static_cast<std::uint8_t>(sector.waitingHand)};
}

std::uint32_t TableId::frameChecksum(PointSet mover, std::span<const std::byte> frame) const {
  const std::uint64_t place =
      std::uint64_t{std::bit_cast<std::uint32_t>(sectorBytes())} << 32 | mover;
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

void refuseTable(const std::filesystem::path& path, std::string_view problem) {
  throw TableError(fmt::format("{} is {}", printable(path.string()), problem), path);
}

void refuseIfNewer(const std::filesystem::path& path, std::uint64_t version) {
  if (version <= tableFormatVersion) return;
  throw NewerFormat(fmt::format(
      "{} is in format {}, newer than this program's {}; its database is left as it is, for a "
      "later version of morris",
      printable(path.string()), version, tableFormatVersion));
}

}  // namespace morris
