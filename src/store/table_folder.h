#pragma once

#include <filesystem>
#include <set>

#include "tables/table_source.h"

namespace morris {

/// The files in a folder, whether or not it is finished.
SharedSource filesOf(const std::filesystem::path& folder);

/// The same, but it throws TableError unless the manifest there is that of these tables.
SharedSource finishedTables(const TableSet& tables, const std::filesystem::path& folder);

// The manifest gives a database's format and rules. It is written last, and marks the database as
// finished.

inline constexpr const char* manifestName = "manifest.txt";

std::filesystem::path manifestPath(const std::filesystem::path& folder);
bool isFinished(const std::filesystem::path& folder);

/// The TableSet::definition() that it holds. Throws TableError or NewerFormat.
std::string readManifest(const std::filesystem::path& folder);
/// Throws NewerFormat if the manifest or any table is of a later format. Call it before writing.
/// Returns the formats of the tables.
std::set<std::uint32_t> requireKnownFormat(const std::filesystem::path& folder);
/// First makes sure that all the tables are on the disk.
void writeManifest(const std::filesystem::path& folder, const TableSet& tables);

}  // namespace morris
