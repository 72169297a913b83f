#include "commands.h"

namespace morris::cli {

void addExportGraphCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
