#pragma once

#include <filesystem>

#include "tables/table_source.h"

namespace morris {

/// The files in a folder, whether or not it is finished.
SharedSource filesOf(const std::filesystem::path& folder);

/// The same, but it throws TableError unless the manifest there is that of these tables.
SharedSource finishedTables(const TableSet& tables, const std::filesystem::path& folder);

}  // namespace morris
