#include "commands.h"

namespace morris::cli {

void addDbCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
