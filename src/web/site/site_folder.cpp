#include "web/site/site_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "system/files.h"
#include "web/page_data.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr const char* pageName = "index.html";
constexpr const char* offlineName = "morris-offline.js";
constexpr std::string_view piecePrefix = "morris-data-";
constexpr std::string_view enginePrefix = "morris-engine-";
constexpr auto engineFiles =
    std::to_array<std::string_view>({"worker.js", "engine.js", "fzstd.js", "core.js", "core.wasm"});

/// Whether it is the prefix, a digest and the suffix.
bool isNamedByDigest(std::string_view name, std::string_view prefix, std::string_view suffix) {
  const std::size_t digits = digest("").size();
  return name.size() == prefix.size() + digits + suffix.size() && name.starts_with(prefix) &&
         name.ends_with(suffix) &&
         name.substr(prefix.size(), digits).find_first_not_of("0123456789abcdef") ==
             std::string::npos;
}

void requireEngineIn(const fs::path& engine) {
  constexpr std::string_view remedy =
      "build it with `tools/wasm` in the source's folder, or name another with --engine";
  const auto isThere = [&](std::string_view name) { return fs::is_regular_file(engine / name); };
  if (!isThere("package.json") || !std::ranges::all_of(engineFiles, isThere)) {
    throw MachineError(fmt::format("the engine for browsers is not in {}; {}",
                                   printable(engine.string()), remedy));
  }
  const Json package = Json::parse(readUserFile(engine / "package.json"), nullptr, false);
  if (!package.contains("version") || package["version"] != programVersion()) {
    throw MachineError(fmt::format("the engine in {} is not that of morris {}; {}",
                                   printable(engine.string()), programVersion(), remedy));
  }
}

}  // namespace

SiteFolder::SiteFolder(fs::path folder, fs::path engine, std::uint64_t pieceBytes)
    : folder_(std::move(folder)), engine_(std::move(engine)), pieceBytes_(pieceBytes) {
  if (fs::exists(folder_) && !fs::is_directory(folder_))
    throw InputError("-o needs a folder, and " + quote(folder_.string()) + " is a file");
  const fs::path page = folder_ / pageName;
  if (fs::exists(page) && readUserFile(page).find(pageMark) == std::string::npos) {
    throw InputError(
        fmt::format("{} is not a page of morris, and would be lost; name another folder",
                    printable(page.string())));
  }
  requireEngineIn(engine_);
}

void SiteFolder::write(const std::string& name, const std::string& text) {
  if (written_.insert(name).second) bytes_ += text.size();
  const fs::path path = folder_ / name;
  // A file that keeps its date need not be uploaded again.
  if (fs::exists(path) && readUserFile(path) == text) return;
  fs::create_directories(path.parent_path());
  writeWholeFile(path, text);
}

Json SiteFolder::addPieces(const ByteSource& data) {
  Json pieces = Json::array();
  for (std::uint64_t start = 0; start < data.size(); start += pieceBytes_) {
    std::string piece(std::min(pieceBytes_, data.size() - start), '\0');
    data.read(std::as_writable_bytes(std::span(piece)), start);
    const std::string sum = digest(piece);
    const std::string name = fmt::format("{}{}.bin", piecePrefix, sum);
    write(name, piece);
    pieces.push_back({{"file", name}, {"digest", sum}, {"bytes", piece.size()}});
  }
  return pieces;
}

std::vector<std::string> SiteFolder::writeEngine() {
  const auto texts = mapped(engineFiles, [&](auto name) { return readUserFile(engine_ / name); });
  const std::string version = digest(joined(texts));
  std::vector<std::string> names;
  for (std::size_t file = 0; file < texts.size(); ++file) {
    names.push_back(fmt::format("{}{}/{}", enginePrefix, version, engineFiles.at(file)));
    write(names.back(), texts[file]);
  }
  return names;
}

void SiteFolder::finish(const Json& games) {
  std::vector<std::string> shell = writeEngine();
  const std::string page = pageWith(
      {{"games", games}, {"worker", shell.front()}, {"offline", offlineName}}, PageSource::site);
  shell.emplace_back(pageName);
  write(offlineName, offlineScript(digest(page), shell));
  write(pageName, page);
  removeStale();
}

void SiteFolder::removeStale() const {
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder_), {})) {
    const std::string name = path.filename().string();
    if (isNamedByDigest(name, piecePrefix, ".bin") && !written_.contains(name)) fs::remove(path);
    if (isNamedByDigest(name, enginePrefix, "") &&
        !written_.contains(fmt::format("{}/{}", name, engineFiles.front()))) {
      fs::remove_all(path);
    }
  }
}

}  // namespace morris
