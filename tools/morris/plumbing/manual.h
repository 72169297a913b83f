#pragma once

#include <string>
#include <vector>

namespace morris::cli {

struct OptionHelp {
  std::string name;  ///< with its placeholder
  std::string text;
};

struct CommandHelp {
  std::string usage;  ///< such as "morris best RULES"
  std::string summary;
  std::vector<OptionHelp> options;
  std::string examples;
};

/// The man page, from the same words as --help. The first entry is the program itself.
std::string manualPage(const std::vector<CommandHelp>& commands);

}  // namespace morris::cli
