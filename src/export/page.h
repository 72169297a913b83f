#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "claims/finding.h"
#include "store/database.h"

namespace morris {

/// A game with more would make a file of over ten megabytes.
inline constexpr std::size_t maxPagePositions = 200'000;

struct PageGame {
  Database database;
  std::vector<Finding> findings;  ///< the claims judged under its rules
};

/// Throws InputError if the game captures or is far too large for a page. Needs no database.
void requireFitsPage(const Rules& rules);

/// One HTML file, which needs no other, to play and explore these games in. Throws InputError past
/// maxPagePositions.
std::string pageHtml(const std::vector<PageGame>& games);

}  // namespace morris
