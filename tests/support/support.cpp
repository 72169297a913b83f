#include "support/support.h"

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/playing.h"
#include "solve/on_demand.h"
#include "system/files.h"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> cellsOf(const std::string& line) {
  std::vector<std::string> cells;
  std::istringstream stream(line + ",");
  for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
  return cells;
}

std::string shellQuoted(const std::string& word) {
  std::string result = "'";
  for (const char letter : word) result += letter == '\'' ? "'\\''" : std::string(1, letter);
  return result + "'";
}

}  // namespace

TempFolder::TempFolder() {
  std::string pattern = (fs::temp_directory_path() / "morris-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throwSystemError("create", pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& text) const {
  writeWholeFile(path_ / name, text);
  return *this / name;
}

fs::path sourcePath(const std::string& relative) { return fs::path(MORRIS_SOURCE_DIR) / relative; }

std::string readFile(const fs::path& path) { return readUserFile(path, SIZE_MAX); }

Files filesIn(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = readFile(entry.path());
  }
  return files;
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::vector<Row> parseRows(const std::string& text) {
  std::istringstream stream(text);
  std::string line;
  std::getline(stream, line);
  const auto header = cellsOf(line);
  std::vector<Row> rows;
  while (std::getline(stream, line)) {
    const auto cells = cellsOf(line);
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = cells.at(i);
  }
  return rows;
}

std::vector<Row> referenceRows(const std::string& name) {
  return parseRows(readFile(sourcePath("tests/reference/" + name)));
}

Position positionIn(const Rules& rules, const Row& row) {
  Position position =
      Position::of(parsePoints(rules.board, row.at("white")),
                   parsePoints(rules.board, row.at("black")), std::stoi(row.at("white_in_hand")),
                   std::stoi(row.at("black_in_hand")), parseColour(row.at("to_move")));
  if (row.contains("white_barred")) {
    position.ban(Colour::white) = parseBan(rules.board, row.at("white_barred"));
    position.ban(Colour::black) = parseBan(rules.board, row.at("black_barred"));
  }
  return position;
}

Value valueIn(const Row& row) {
  if (row.at("value") == "draw") return Value::draw();
  const int plies = std::stoi(row.at("plies"));
  return row.at("value") == "win" ? Value::win(plies) : Value::loss(plies);
}

fs::path sharedHome() {
  static const TempFolder folder;
  return folder.path();
}

SharedSource sourceOf(const TableSet& tables) {
  return openOrSolve(tables, DatabaseHome(sharedHome()), "");
}

Oracle oracleOf(const Rules& rules) { return {rules, {.open = sourceOf}}; }

Oracle oracleOf(const Database& database) { return oracleOf(database.rules()).reading(database); }

Rules regionalGame(const std::string& name) {
  return loadRules(sourcePath("tests/reference/regional/" + name + ".toml").string());
}

Rules ladderWithBans(const std::string& changes) {
  return parseRules(R"(men = 3
line = "captures"
mill_to_mill = "no_return"
board.lines = ["a1 a2 a3", "a2 a3 a4", "a3 a4 a5", "b1 b2 b3", "b2 b3 b4", "b3 b4 b5"]
board.links = ["a1 b1", "a2 b2", "a3 b3", "a4 b4", "a5 b5"])",
                    "ladder", splitAt(changes, ""));
}

Game gameAfter(const Rules& rules, const std::string& moves) {
  Game game(rules);
  playMoves(game, moves);
  return game;
}

Result runShell(const std::string& command, const std::string& input) {
  const TempFolder folder;
  const std::string line = "PATH=" + shellQuoted(fs::path(MORRIS_PROGRAM).parent_path()) +
                           ":\"$PATH\" MORRIS_DB=" + shellQuoted(sharedHome()) + " bash " +
                           shellQuoted(folder.write("script", command)) + " <" +
                           shellQuoted(folder.write("in", input)) + " >" +
                           shellQuoted(folder / "out") + " 2>" + shellQuoted(folder / "err");
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
  return {.status = WEXITSTATUS(status),
          .out = readFile(folder / "out"),
          .err = readFile(folder / "err")};
}

Result inFolder(const std::string& script, const std::map<std::string, std::string>& files) {
  const TempFolder folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  return runShell("cd " + shellQuoted(folder.path()) + "\n" + script);
}

std::string outputOf(const std::string& script, const Files& files) {
  const Result result = inFolder("set -e; " + script, files);
  EXPECT_EQ(result.status, 0) << script << "\n" << result.err;
  return result.out;
}

Result runMorris(const std::vector<std::string>& arguments, const std::string& input) {
  std::string command = "morris";
  for (const std::string& argument : arguments) command += " " + shellQuoted(argument);
  return runShell(command, input);
}

}  // namespace morris::test

void morris::PrintTo(Value value, std::ostream* out) { *out << valueText(value); }
void morris::PrintTo(Stretch value, std::ostream* out) { *out << valueText(value); }
void morris::PrintTo(Worth value, std::ostream* out) { *out << valueText(value); }
