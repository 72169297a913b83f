#pragma once

// A sector's file; docs/formats.md says it in full. Numbers are little-endian.
//
//     TableHeader | numberings | BlockEntry for each block | one zstd frame for each block
//     and from format 2 on: | DeepEntry for each deep arrangement | TableFooter
//
// A numbering gives each point a bit. There is one for each symmetry in use, and a position is
// looked up under one that makes the mover's set the smallest number. That set names the block; the
// block has a Score for each set of waiting men, in the order of rankAmong() the free bits. So all
// the positions that one position leads to without a capture lie in one block.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>

#include "game/table_set.h"
#include "tables/deep_list.h"
#include "tables/score.h"

namespace morris {

static_assert(std::endian::native == std::endian::little, "tables are read and written in place");

/// The one that is written as a rule. Format 1 is only read.
inline constexpr std::uint32_t usualFormat = 2;
/// The latest. It is for the stretches of large games; see stretch_block.h.
inline constexpr std::uint32_t differenceFormat = 3;
inline constexpr std::array<char, 8> tableMagic = {'M', 'O', 'R', 'R', 'I', 'S', 'D', 'B'};

struct TableHeader {
  std::array<char, 8> magic = tableMagic;
  std::uint32_t version = usualFormat;
  Sector::Bytes sector{};
  std::uint64_t checksum = 0;  ///< of the header, with 0 here, and the numberings
  std::uint64_t rules = 0;     ///< TableSet::fingerprint()
  std::uint64_t fileSize = 0;
  std::uint64_t valuesHash = 0;  ///< over the blocks before compression
  std::uint32_t blocks = 0;      ///< 0 where the values are not stored
  std::uint32_t numberings = 0;
  ScoreCounts counts{};
};
static_assert(sizeof(TableHeader) == 56 + 2048);

using Numbering = std::array<Point, maxPoints>;

struct BlockEntry {
  PointSet mover = 0;
  std::uint32_t checksum = 0;  ///< of the frame
  std::uint64_t end = 0;       ///< where the frame ends in the file, and the next one starts
};

struct TableFooter {
  std::uint64_t deepEntries = 0;
  std::uint64_t checksum = 0;  ///< of those
};

/// Which table a file holds.
struct TableId {
  TableId(const TableSet& tables, Sector gameSector);

  /// "4-3-0-0.table".
  std::string fileName() const;
  /// Seeded with all that says where the frame belongs, so that a damaged index cannot pass one
  /// block off as another.
  std::uint32_t frameChecksum(PointSet mover, std::span<const std::byte> frame) const;
  std::size_t blockLength() const { return sides * choose(points - sector.mover, sector.waiting); }

  /// That of the table of values for the same sector.
  TableId ofValues() const;

  std::uint64_t rules;
  std::uint64_t rulesOfValues;  ///< the same, unless the table holds stretches
  Sector sector;
  int points;
  int sides;  ///< 2 where colours matter: a block then has White to move, and after that Black
};

std::uint64_t headerChecksum(TableHeader header, std::span<const Numbering> numberings);
std::uint64_t deepChecksum(const TableHeader& header, const DeepList& list);

}  // namespace morris
