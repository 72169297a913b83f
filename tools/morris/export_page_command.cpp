#include "commands.h"

namespace morris::cli {

void addExportPageCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
