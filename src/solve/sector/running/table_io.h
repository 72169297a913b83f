#pragma once

#include "game/storage.h"
#include "solve/sector/passes/engine.h"
#include "store/table_writer.h"
#include "tables/table_file.h"

namespace morris {

/// The files of a sector that are to be written. Either may be null.
struct Writers {
  TableWriter* values;
  TableWriter* stretches;
};

/// Compresses all their blocks, on all threads, and appends them in order. A part leaves positions
/// out by their men on the lane points. Where no man can step, `stretches` is null.
void writeBlocks(const Engine& engine, const SolvedTable& values, const SolvedTable* stretches,
                 Storage storage, Writers writers);

/// Fills the table from its file.
void readBlocks(const Engine& engine, const SolvedTable& table, const TableFile& file);

/// Copies into the table the scores that Storage::part leaves out.
void copyLeftOut(const Engine& engine, const SolvedTable& table, const SolvedTable& source);

}  // namespace morris
