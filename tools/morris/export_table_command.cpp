#include "commands.h"

namespace morris::cli {

void addExportTableCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
