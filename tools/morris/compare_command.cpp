#include "commands.h"

namespace morris::cli {

void addCompareCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
