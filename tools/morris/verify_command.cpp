#include "commands.h"

namespace morris::cli {

void addVerifyCommand(const Command& /*parent*/) {}

}  // namespace morris::cli
