#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>

#include "finding/position_table.h"

namespace morris {

// Each returns the number of positions that it wrote.

std::uint64_t writeCsv(std::ostream& out, const PositionTable& table);
std::uint64_t writeJson(std::ostream& out, const PositionTable& table, bool withAllMoves);
/// `file` must be empty or absent. Throws MachineError if it cannot be written.
std::uint64_t writeSqlite(const std::filesystem::path& file, const PositionTable& table);

/// Throws InputError if SQLite keeps a journal for a database of this name, which it would apply to
/// whatever file took its place.
void requireNoJournal(const std::filesystem::path& file);

}  // namespace morris
