#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "solve/sector/passes/engine.h"
#include "tables/deep_list.h"

namespace morris {

/// The exact lengths of the tables' deep values, by sector. The tables are those of one job, and
/// every other sector that they lead to has its file in `folder`. Tables of stretches also need the
/// `other` table that their quiet steps lead to, if there is one, and get a draw for each stretch
/// that turns out to be over the limit.
std::map<Sector, DeepList> deepValuesOf(const Engine& engine,
                                        std::span<const SolvedTable* const> tables,
                                        const SolvedTable* other,
                                        const std::filesystem::path& folder);

}  // namespace morris
