#pragma once

#include <fstream>
#include <string>

#include "base/line_reader.h"

namespace morris::cli {

/// A file that the user named, or standard input for "-".
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  LineReader& lines() { return lines_; }

 private:
  std::ifstream file_;
  LineReader lines_;
};

}  // namespace morris::cli
