#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "game/game.h"
#include "game/sector.h"
#include "notation/rule_file.h"
#include "store/table_folder.h"
#include "values/oracle.h"

namespace morris::test {

using testing::HasSubstr;

/// A new folder that is deleted with this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

/// A path from the top of the checkout.
std::filesystem::path sourcePath(const std::string& relative);
std::string readFile(const std::filesystem::path& path);

/// Contents by name.
using Files = std::map<std::string, std::string>;
Files filesIn(const std::filesystem::path& folder);

std::size_t occurrences(const std::string& text, const std::string& part);

using Row = std::map<std::string, std::string>;

/// The rows under the header of a CSV text that has no quoted cells.
std::vector<Row> parseRows(const std::string& text);
/// The rows of a file in tests/reference.
std::vector<Row> referenceRows(const std::string& name);
Position positionIn(const Rules& rules, const Row& row);
Value valueIn(const Row& row);

/// The folder of databases that lasts as long as the process.
std::filesystem::path sharedHome();
/// The tables of a small game, solved into that.
SharedSource sourceOf(const TableSet& tables);
template <class V = Value>
DatabaseOf<V> databaseOf(const Rules& rules) {
  return {rules, sourceOf({rules, V::kind})};
}
/// The finished one in this folder.
template <class V = Value>
DatabaseOf<V> databaseIn(const Rules& rules, const std::filesystem::path& folder) {
  return {rules, finishedTables({rules, V::kind}, folder)};
}
/// One that reads that database.
Oracle oracleOf(const Rules& rules);
/// One that reads this database, and any tables for the move limit from databaseOf().
Oracle oracleOf(const Database& database);
/// Overlapping lines on ten points, so that few men step from mill to mill all the time. The
/// changes are parted by spaces.
Rules ladderWithBans(const std::string& changes);
Game gameAfter(const Rules& rules, const std::string& moves);

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a command line with bash. `morris` is on the path, with databaseOf()'s folder as MORRIS_DB.
Result runShell(const std::string& command, const std::string& input = "");
Result runMorris(const std::vector<std::string>& arguments, const std::string& input = "");
/// Runs the script in a folder of its own, which starts with these files, by name.
Result inFolder(const std::string& script, const Files& files = {});

/// What such a script prints. The test fails if any of its commands does.
std::string outputOf(const std::string& script, const Files& files = {});

/// The message of the `Error` that `action` throws.
template <class Error = InputError, class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

/// Visits every position of the sector.
template <class Visit>
void forEachPosition(const Board& board, Sector sector, Colour toMove, Visit visit) {
  forEachSubset(board.points(), sector.waiting, [&](PointSet waiting) {
    forEachSubset(board.points() & ~waiting, sector.mover,
                  [&](PointSet mover) { visit(sector.position(mover, waiting, toMove)); });
  });
}

/// One of tests/reference/regional.
Rules regionalGame(const std::string& name);

}  // namespace morris::test

namespace morris {

void PrintTo(Value value, std::ostream* out);
void PrintTo(Stretch value, std::ostream* out);
void PrintTo(Worth value, std::ostream* out);

}  // namespace morris
