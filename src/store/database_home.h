#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "game/table_set.h"

namespace morris {

struct StoredDatabase {
  std::filesystem::path folder;
  std::string name;         ///< of the rules that it was first solved under
  std::string fingerprint;  ///< their tableFingerprint()
  std::uint64_t bytes = 0;
  bool isFinished = false;
  /// Each a move limit and an endgame limit, with 0 for none.
  std::vector<std::pair<int, int>> limits;  ///< those that it has finished tables for
  std::string problem;                      ///< set if it cannot be read
};

/// The folder that holds databases, each in a folder of its own named NAME-FINGERPRINT. The tables
/// for a move limit lie in a folder inside that, so that the two are copied and removed together.
class DatabaseHome {
 public:
  explicit DatabaseHome(std::filesystem::path path) : path_(std::move(path)) {}

  /// `MORRIS_DB`, else `$XDG_DATA_HOME/morris`, else `~/.local/share/morris`.
  static DatabaseHome fromEnvironment();

  const std::filesystem::path& path() const { return path_; }
  /// Sorted by name.
  std::vector<StoredDatabase> list() const;
  /// The folder for these tables, finished or not.
  std::optional<std::filesystem::path> find(const TableSet& tables) const;
  bool hasFinished(const TableSet& tables) const;
  std::filesystem::path findOrCreate(const TableSet& tables) const;
  /// Has the next solve of these tables start from nothing, however often it is stopped before it
  /// gets there. Until then the database can be used. Throws NewerFormat.
  void markForRebuild(const TableSet& tables) const;

 private:
  std::filesystem::path path_;
};

/// That of a new folder for them, in letters that any file system takes: "nine+men=6-FINGERPRINT".
std::string folderName(const TableSet& tables);

// Beside its tables, a database may have a file of the positions that play can reach, and the
// distances from which an unfinished one goes on.
inline constexpr std::string_view reachFileName = "reachable.records";
inline constexpr std::string_view distancesExtension = ".distances";
/// It may also keep files of outcomes for sites, and the work on one that is unfinished.
inline constexpr std::string_view packedExtension = ".packed";
inline constexpr std::string_view unfinishedExtension = ".unfinished";

void removeByExtension(const std::filesystem::path& folder, std::string_view extension);

bool isMarkedForRebuild(const std::filesystem::path& folder);
/// Deletes what a killed solve was writing, and every file of a database so marked. The caller must
/// hold the folder's lock.
void discardStaleFiles(const std::filesystem::path& folder);

std::uint64_t folderBytes(const std::filesystem::path& folder);

/// Deletes a database's files and then its folder. Throws MachineError while it is being solved.
void removeDatabase(const std::filesystem::path& folder);

}  // namespace morris
