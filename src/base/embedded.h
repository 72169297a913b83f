#pragma once

#include <span>
#include <string_view>

namespace morris {

/// A file of the source tree that the build compiles in, so that the program needs no data folder.
struct EmbeddedFile {
  std::string_view path;  ///< from the top of the project, such as "data/rules/three.toml"
  std::string_view text;
};

/// The rule files, the claim files and the page's assets, sorted by path.
std::span<const EmbeddedFile> embeddedFiles();

}  // namespace morris
