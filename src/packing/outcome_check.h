#pragma once

#include <string>

#include "base/progress_sum.h"
#include "base/threads.h"
#include "outcomes/outcome_file.h"
#include "packing/table_ratings.h"

namespace morris {

struct OutcomeCheck {
  std::string file;
  std::size_t tables = 0;
  std::uint64_t entries = 0;
};

/// Compares every stored entry with the database. Throws DamagedOutcomes, or else CheckFailure.
OutcomeCheck checkOutcomes(const OutcomeFile& file, const TableRatings& ratings,
                           const Threads& threads = {},
                           const std::function<void(double)>& onProgress = {});

}  // namespace morris
