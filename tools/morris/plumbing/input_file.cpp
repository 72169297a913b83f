#include "plumbing/input_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "base/error.h"
#include "base/text.h"

namespace morris::cli {

InputFile::InputFile(const std::string& path)
    : lines_(path == "-" ? std::cin : file_, path == "-" ? "standard input" : path,
             !std::filesystem::is_regular_file(path == "-" ? "/dev/stdin" : path)) {
  if (path == "-") return;
  file_.open(path, std::ios::binary);
  if (file_ && !std::filesystem::is_directory(path)) return;
  const std::string reason = std::strerror(file_ ? EISDIR : errno);
  throw InputError(fmt::format("cannot read {}: {}", printable(path), reason));
}

}  // namespace morris::cli
