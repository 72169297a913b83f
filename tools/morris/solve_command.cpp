#include "commands.h"

namespace morris::cli {

void addSolveCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
