#pragma once

#include "report/style.h"

namespace morris::cli {

/// The format that a file's extension asks for, or else the first one `offered`. Throws InputError
/// if it promises one that is not offered, and adds to `remarks` if it is not known here.
Format formatForFile(const std::string& file, const std::vector<Format>& offered,
                     std::vector<std::string>& remarks);

}  // namespace morris::cli
