#pragma once

#include <filesystem>
#include <string>

#include "game/rules.h"

namespace morris {

// The manifest gives a database's rules, and the latest format among its tables. It is written
// last, and marks the database as finished.

std::filesystem::path manifestPath(const std::filesystem::path& folder);
bool isFinished(const std::filesystem::path& folder);

/// The valueRulesText() that it holds. Throws TableError or NewerFormat.
std::string readManifest(const std::filesystem::path& folder);
/// Throws TableError unless it is there and of these rules.
void checkManifest(const std::filesystem::path& folder, const Rules& rules);
/// Throws NewerFormat if the manifest or any table is of a later format. Call it before writing.
void requireKnownFormat(const std::filesystem::path& folder);
/// First makes sure that all the tables are on the disk.
void writeManifest(const std::filesystem::path& folder, const Rules& rules);

}  // namespace morris
