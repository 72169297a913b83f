#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "base/byte_source.h"
#include "report/json.h"

namespace morris {

/// The files of a site. All but the page and its offline script are named by their contents, so a
/// browser can never mix those of two exports. An earlier export stays whole until finish().
class SiteFolder {
 public:
  /// `engine` is the folder that tools/wasm has built. Throws InputError rather than write over a
  /// user's own page, and MachineError if that engine is missing or of another version.
  SiteFolder(std::filesystem::path folder, std::filesystem::path engine, std::uint64_t pieceBytes);

  /// Returns the Pieces of page/download.js.
  Json addPieces(const ByteSource& data);
  /// Writes the engine and the page, and then removes what only an earlier export needed.
  void finish(const Json& games);

  std::size_t files() const { return written_.size(); }
  std::uint64_t bytes() const { return bytes_; }

 private:
  void write(const std::string& name, const std::string& text);
  /// Returns its files, which lie in one folder.
  std::vector<std::string> writeEngine();
  void removeStale() const;

  std::filesystem::path folder_;
  std::filesystem::path engine_;
  std::uint64_t pieceBytes_;
  std::set<std::string> written_;
  std::uint64_t bytes_ = 0;
};

}  // namespace morris
