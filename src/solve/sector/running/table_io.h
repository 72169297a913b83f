#pragma once

#include "solve/sector/passes/engine.h"
#include "store/selection.h"
#include "store/table_writer.h"
#include "tables/table_file.h"

namespace morris {

ScoreCounts countScores(const Engine& engine, const SolvedTable& table);

/// Compresses all the blocks of its file, on all threads, and appends them in order. A part leaves
/// positions out by their men on the lane points.
void writeBlocks(const Engine& engine, const SolvedTable& table, const TableId& id, Storage storage,
                 TableWriter& writer);

/// Fills the table from its file.
void readBlocks(const Engine& engine, const SolvedTable& table, const TableFile& file);

/// Copies into the table the scores that Storage::part leaves out.
void copyLeftOut(const Engine& engine, const SolvedTable& table, const SolvedTable& source);

}  // namespace morris
