#pragma once

// A file of outcomes; docs/reference/outcome-format.md says it in full. Numbers are little-endian.
//
//     OutcomeHeader | sections | the Section of the OutcomeContents
//
// Whatever points to a section also has its checksum, so nothing is read unchecked.

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "game/sector.h"

namespace morris {

static_assert(std::endian::native == std::endian::little, "sections are read and written in place");

inline constexpr std::uint64_t outcomeFormat = 1;

struct OutcomeHeader {
  std::array<char, 8> magic = {'M', 'O', 'R', 'R', 'I', 'S', 'W', 'L'};
  std::uint64_t format = outcomeFormat;
};

struct Section {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

std::uint64_t sectionChecksum(std::span<const std::byte> content, std::uint64_t start);

struct OutcomeContents {
  Section rules;       ///< their settingsText()
  Section symmetries;  ///< the image of each point under each
  Section tables;      ///< an OutcomeTable for each
};

/// One sector with one side to move.
struct OutcomeTable {
  Sector::Bytes sector{};
  std::uint32_t side = 0;   ///< 1 for Black where colours matter, and else 0
  PointSet lanes = 0;       ///< the points that isLeftOut() counts the men on
  std::uint32_t units = 0;  ///< of the model
  Section movers;           ///< the mover's sets that are their own least image, sorted
  Section model;
  Section pages;  ///< the Section of each
};
static_assert(sizeof(OutcomeTable) == 88);

/// A page has the length of each of its blocks in bytes, seven bits at a time, and then the blocks.
inline constexpr std::size_t blocksInPage = 64;

/// How the entries of a table are cut into blocks. Those with one set of the mover's men are in the
/// order of rankAmong() the free points, and make one block or several.
struct TableCut {
  /// A probe decodes a whole block, so this bounds its time.
  static constexpr std::uint32_t longestBlock = 16'384;

  TableCut(const Board& board, const OutcomeTable& table);

  /// The rank of the first entry, for a block that is numbered within the whole table.
  std::uint32_t firstOf(std::size_t block) const { return block % parts * length; }
  std::uint32_t lengthOf(std::size_t block) const {
    return std::min(length, entries - firstOf(block));
  }

  Sector sector;
  Colour toMove;
  PointSet lanes;
  std::uint32_t entries;  ///< for each set of the mover's men
  std::uint32_t parts;    ///< so many blocks hold them
  std::uint32_t length;   ///< of each but the last
};

}  // namespace morris
