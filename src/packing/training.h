#pragma once

#include <span>

#include "base/threads.h"
#include "packing/table_ratings.h"

namespace morris {

/// Fits a model to a sample of one table. A smaller table gets a smaller model. It works in
/// integers, so it gives the same model on every machine.
Model trainModel(const TableRatings& ratings, const BoardClues& clues, const TableCut& cut,
                 std::span<const PointSet> movers, const Threads& threads);

}  // namespace morris
