#pragma once

#include "solve/sector/engine.h"
#include "store/table_file.h"
#include "store/table_writer.h"

namespace morris {

ScoreCounts countScores(const Engine& engine, const Matrix& table);

/// Compresses all the rows of the stored format, on all threads, and appends them in order.
void writeRows(const Engine& engine, const Matrix& table, const TableId& id, TableWriter& writer);

/// Fills the table from its file.
void readRows(const Engine& engine, const Matrix& table, const TableFile& file);

}  // namespace morris
