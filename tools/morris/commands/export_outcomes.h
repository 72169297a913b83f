#pragma once

#include <filesystem>

#include "plumbing/context.h"

namespace morris::cli {

/// Packs the outcomes into `output`, which leads to `path`. After Ctrl-C it names `commandToGoOn`.
void writeOutcomes(const Context& context, const Oracle& oracle, const std::filesystem::path& path,
                   Output& output, const std::string& commandToGoOn);

}  // namespace morris::cli
