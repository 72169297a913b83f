#include "commands.h"

namespace morris::cli {

void addPlayCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
