#pragma once

#include "plumbing/command.h"

namespace morris::cli {

// Each is defined in the file of its command, and adds its command under `parent`.

void addRulesCommand(const Command& parent);
void addSolveCommand(const Command& parent);
void addDbCommand(const Command& parent);
void addBestCommand(const Command& parent);
void addPathCommand(const Command& parent);
void addStatsCommand(const Command& parent);
void addExportTableCommand(const Command& parent);
void addExportGraphCommand(const Command& parent);
void addExportPageCommand(const Command& parent);
void addExportSiteCommand(const Command& parent);
void addExportOutcomesCommand(const Command& parent);
void addVerifyCommand(const Command& parent);
void addTipsCommand(const Command& parent);
void addCompareCommand(const Command& parent);
void addPerftCommand(const Command& parent);
void addCheckCommand(const Command& parent);
void addPlayCommand(const Command& parent);
void addServeCommand(const Command& parent);
void addEngineCommand(const Command& parent);
void addAnnotateCommand(const Command& parent);

}  // namespace morris::cli
