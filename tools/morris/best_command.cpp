#include "commands.h"

namespace morris::cli {

void addBestCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
