#pragma once

// What a site holds of each game. Both calls give a Game of page/source.js, whose member `shipped`
// is read by wasm/games.cpp.

#include "store/database_home.h"
#include "values/oracle.h"
#include "web/site/site_folder.h"

namespace morris {

/// Of the tables that shipWhole() would take. The oracle's must be in that home.
std::uint64_t wholeBytes(const Oracle& oracle, const DatabaseHome& home);

/// With all its tables, one after another.
Json shipWhole(const Oracle& oracle, Oracles& oracles, const DatabaseHome& home,
               SiteFolder& folder);

/// With its file of outcomes. That has too little to find puzzles, so some are found now.
Json shipOutcomes(const Oracle& oracle, const ByteSource& outcomes, SiteFolder& folder,
                  const std::function<void(double)>& onProgress);

}  // namespace morris
