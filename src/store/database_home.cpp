#include "store/database_home.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "store/table_folder.h"
#include "system/descriptor.h"
#include "system/files.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t fingerprintLength = 16;
constexpr std::size_t maxNameLength = 100;
constexpr std::string_view limitPrefix = "move_limit=";

/// While a file of this name is in a database's folder, no solve may build on its tables.
constexpr std::string_view rebuildMark = "rebuild";

/// The manifest goes first, so that no reader takes what is left for a database, and the mark last.
void removeFiles(const fs::path& folder) {
  fs::remove(manifestPath(folder));
  removeByExtension(folder, ".table");
  for (const auto extension : {distancesExtension, packedExtension, unfinishedExtension})
    removeByExtension(folder, extension);
  fs::remove(folder / reachFileName);
  removeByExtension(folder, PendingFile::extension);
  Descriptor(folder, O_RDONLY).sync();
  fs::remove(folder / rebuildMark);
}

/// The databases' folders with their names and fingerprints, sorted.
std::vector<StoredDatabase> scan(const fs::path& home) {
  std::vector<StoredDatabase> found;
  if (!fs::is_directory(home)) return found;
  for (const auto& entry : fs::directory_iterator(home)) {
    std::string name = entry.path().filename().string();
    const std::size_t dash = name.find_last_not_of("0123456789abcdef");
    std::error_code unreadable;
    if (dash == std::string::npos || name[dash] != '-' ||
        name.size() - dash - 1 != fingerprintLength ||
        (!entry.is_directory(unreadable) && !unreadable)) {
      continue;
    }
    std::ranges::replace(name, '+', ' ');
    found.push_back({.folder = entry.path(),
                     .name = name.substr(0, dash),
                     .fingerprint = name.substr(dash + 1)});
  }
  std::ranges::sort(found, {}, [](const StoredDatabase& stored) {
    return std::tie(stored.name, stored.fingerprint);
  });
  return found;
}

std::optional<fs::path> findIn(const fs::path& home, const std::string& wanted) {
  std::optional<fs::path> folder;
  for (const StoredDatabase& stored : scan(home)) {
    if (stored.fingerprint == wanted && (!folder || !isFinished(*folder))) folder = stored.folder;
  }
  return folder;
}

/// Those of a database's folders that hold tables for a move limit, by the numbers of limitsName().
std::map<std::pair<int, int>, fs::path> limitFolders(const fs::path& folder) {
  std::map<std::pair<int, int>, fs::path> found;
  for (const StoredDatabase& stored : scan(folder)) {
    if (!stored.name.starts_with(limitPrefix)) continue;
    const std::vector<std::string> words = splitAt(stored.name.substr(limitPrefix.size()), "-");
    const bool hasEndgame = words.size() == 3 && words[1] == "endgame";
    if (words.size() != 1 && !hasEndgame) continue;
    const auto usual = parseInteger(words.front());
    const auto endgame = parseInteger(hasEndgame ? words.back() : "0");
    if (usual && endgame) found[{*usual, *endgame}] = stored.folder;
  }
  return found;
}

}  // namespace

DatabaseHome DatabaseHome::fromEnvironment() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value == nullptr ? "" : value);
  };
  if (const fs::path own = variable("MORRIS_DB"); !own.empty()) return DatabaseHome(own);
  if (const fs::path data = variable("XDG_DATA_HOME"); data.is_absolute()) {
    return DatabaseHome(data / "morris");
  }
  if (variable("HOME").empty()) {
    throw InputError("HOME is not set, so name a folder for databases", Remedy::nameFolder);
  }
  return DatabaseHome(variable("HOME") / ".local/share/morris");
}

std::vector<StoredDatabase> DatabaseHome::list() const {
  std::vector<StoredDatabase> found = scan(path_);
  for (StoredDatabase& stored : found) {
    stored.bytes = folderBytes(stored.folder);
    try {
      const Descriptor readable(stored.folder, O_RDONLY);
      requireKnownFormat(stored.folder);
      stored.isFinished = isFinished(stored.folder);
      if (stored.isFinished) readManifest(stored.folder);
      for (const auto& [limit, folder] : limitFolders(stored.folder)) {
        stored.bytes += folderBytes(folder);
        if (isFinished(folder)) stored.limits.push_back(limit);
      }
    } catch (const MachineError& error) {
      stored.problem = error.what();
    } catch (const fs::filesystem_error& error) {
      stored.problem = problemText(error);
    }
  }
  return found;
}

std::optional<fs::path> DatabaseHome::find(const TableSet& tables) const {
  const auto plain = findIn(path_, tableFingerprint(tables.rules));
  return plain && tables.holdsStretches() ? findIn(*plain, tables.fingerprint()) : plain;
}

bool DatabaseHome::hasFinished(const TableSet& tables) const {
  const auto folder = find(tables);
  return folder && isFinished(*folder);
}

fs::path DatabaseHome::findOrCreate(const TableSet& tables) const {
  const auto create = [](const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
      throw MachineError(
          fmt::format("cannot create {}: {}", printable(folder.string()), error.message()),
          Remedy::otherFolder);
    }
    return folder;
  };
  const fs::path parent = tables.holdsStretches() ? findOrCreate(tables.rules) : path_;
  // Two solves of the same rules under different names must end up in one folder.
  const Descriptor home(create(path_), O_RDONLY);
  home.lock();
  return create(find(tables).value_or(parent / folderName(tables)));
}

void DatabaseHome::markForRebuild(const TableSet& tables) const {
  const auto folder = find(tables);
  if (!folder) return;
  requireKnownFormat(*folder);
  writeWholeFile(*folder / rebuildMark, "");
}

std::string folderName(const TableSet& tables) {
  if (tables.holdsStretches())
    return fmt::format("{}{}-{}", limitPrefix, limitsName(tables.rules), tables.fingerprint());
  Rules rules = tables.rules;
  rules.name = fs::path(rules.name).stem().string();
  std::string name = rules.label().substr(0, maxNameLength);
  for (char& letter : name) {
    const bool isPlain = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                         std::string_view("-=,").find(letter) != std::string_view::npos;
    if (!isPlain) letter = letter == ' ' ? '+' : '_';
  }
  return name + "-" + tables.fingerprint();
}

void removeByExtension(const fs::path& folder, std::string_view extension) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension) fs::remove(entry.path());
  }
}

bool isMarkedForRebuild(const fs::path& folder) { return fs::exists(folder / rebuildMark); }

void discardStaleFiles(const fs::path& folder) {
  if (isMarkedForRebuild(folder)) removeFiles(folder);
  removeByExtension(folder, PendingFile::extension);
}

std::uint64_t folderBytes(const fs::path& folder) {
  std::uint64_t bytes = 0;
  // A folder may be unreadable, and a running solve may rename a file under our eyes.
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::uint64_t size = entry.file_size(error);
    if (!error) bytes += size;
  }
  return bytes;
}

void removeDatabase(const fs::path& folder) {
  const Descriptor lock(folder, O_RDONLY);
  if (!lock.tryLock()) throw MachineError(printable(folder.string()) + " is being solved");
  for (const auto& [limit, inner] : limitFolders(folder)) removeDatabase(inner);
  removeFiles(folder);
  // Whatever else the user keeps there stays.
  if (fs::is_empty(folder)) fs::remove(folder);
}

}  // namespace morris
