#include "store/manifest.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "store/table_folder.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "tables/table_format.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view opening = "morris database format ";
constexpr std::uint64_t maxManifestBytes = 1'000'000;

}  // namespace

fs::path manifestPath(const fs::path& folder) { return folder / manifestName; }

bool isFinished(const fs::path& folder) { return fs::is_regular_file(manifestPath(folder)); }

std::string readManifest(const fs::path& folder) {
  const SharedSource files = filesOf(folder);
  const auto file = files->open(manifestName);
  std::string text(std::min(file->size(), maxManifestBytes), '\0');
  file->read(std::as_writable_bytes(std::span(text)), 0);
  const std::size_t lineEnd = text.find('\n');
  if (!text.starts_with(opening) || lineEnd == std::string::npos)
    files->refuse(manifestName, "damaged");
  const auto version = parseInteger(trim(text.substr(opening.size(), lineEnd - opening.size())));
  if (!version || *version < 1) files->refuse(manifestName, "damaged");
  files->refuseIfNewer(manifestName, *version);
  return text.substr(lineEnd + 1);
}

std::uint32_t requireKnownFormat(const fs::path& folder) {
  const SharedSource files = filesOf(folder);
  std::uint32_t earliest = tableFormatVersion;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".table" || !entry.is_regular_file()) continue;
    const Descriptor file(entry.path(), O_RDONLY);
    TableHeader header;
    const auto bytes = std::as_writable_bytes(std::span(&header, 1));
    file.read(bytes.first(std::min<std::uint64_t>(file.size(), offsetof(TableHeader, sector))), 0);
    if (header.magic != tableMagic) continue;
    files->refuseIfNewer(entry.path().filename().string(), header.version);
    earliest = std::min(earliest, header.version);
  }
  try {
    readManifest(folder);
  } catch (const TableError&) {
    return earliest;  // missing or damaged, which a solve mends
  }
  return earliest;
}

void writeManifest(const fs::path& folder, const TableSet& tables) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".table") Descriptor(entry.path(), O_RDONLY).sync();
  }
  writeWholeFile(manifestPath(folder),
                 fmt::format("{}{}\n{}", opening, tableFormatVersion, tables.definition()));
  Descriptor(manifestPath(folder), O_RDONLY).sync();
  Descriptor(folder, O_RDONLY).sync();
}

}  // namespace morris
