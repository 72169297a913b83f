#include "commands.h"

namespace morris::cli {

void addAnnotateCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
