#include "store/manifest.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "store/table_format.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view opening = "morris database format ";
constexpr std::uint64_t maxManifestBytes = 1'000'000;

/// Throws NewerFormat.
std::uint32_t latestTableFormat(const fs::path& folder) {
  std::uint32_t latest = 1;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".table" || !entry.is_regular_file()) continue;
    const Descriptor file(entry.path(), O_RDONLY);
    TableHeader header;
    const auto bytes = std::as_writable_bytes(std::span(&header, 1));
    file.read(bytes.first(std::min<std::uint64_t>(file.size(), offsetof(TableHeader, sector))), 0);
    if (header.magic != tableMagic) continue;
    refuseIfNewer(entry.path(), header.version);
    latest = std::max(latest, header.version);
  }
  return latest;
}

}  // namespace

fs::path manifestPath(const fs::path& folder) { return folder / "manifest.txt"; }

bool isFinished(const fs::path& folder) { return fs::is_regular_file(manifestPath(folder)); }

std::string readManifest(const fs::path& folder) {
  const fs::path path = manifestPath(folder);
  if (!isFinished(folder)) refuseTable(path, "missing");
  const Descriptor file(path, O_RDONLY);
  std::string text(std::min(file.size(), maxManifestBytes), '\0');
  file.read(std::as_writable_bytes(std::span(text)), 0);
  const std::size_t lineEnd = text.find('\n');
  if (!text.starts_with(opening) || lineEnd == std::string::npos) refuseTable(path, "damaged");
  const auto version = parseInteger(trim(text.substr(opening.size(), lineEnd - opening.size())));
  if (!version || *version < 1) refuseTable(path, "damaged");
  refuseIfNewer(path, *version);
  return text.substr(lineEnd + 1);
}

void checkManifest(const fs::path& folder, const Rules& rules) {
  if (readManifest(folder) != valueRulesText(rules)) {
    refuseTable(manifestPath(folder), "damaged, or of other rules");
  }
}

void requireKnownFormat(const fs::path& folder) {
  latestTableFormat(folder);
  try {
    readManifest(folder);
  } catch (const TableError&) {
    return;  // missing or damaged, which a solve mends
  }
}

void writeManifest(const fs::path& folder, const Rules& rules) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".table") Descriptor(entry.path(), O_RDONLY).sync();
  }
  writeWholeFile(manifestPath(folder), fmt::format("{}{}\n{}", opening, latestTableFormat(folder),
                                                   valueRulesText(rules)));
  Descriptor(manifestPath(folder), O_RDONLY).sync();
  Descriptor(folder, O_RDONLY).sync();
}

}  // namespace morris
