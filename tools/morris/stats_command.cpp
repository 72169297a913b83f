#include "commands.h"

namespace morris::cli {

void addStatsCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
