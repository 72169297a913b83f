#include "web/site/shipping.h"

#include <algorithm>

#include "base/text.h"
#include "finding/drills.h"
#include "game/settings_text.h"
#include "system/files.h"
#include "web/page_data.h"
#include "web/routes/database_game.h"
#include "web/routes/game_json.h"

namespace morris {
namespace {

constexpr std::uint64_t puzzlesOfDrill = 20;

std::vector<std::filesystem::path> tableFilesOf(const TableSet& tables, const DatabaseHome& home) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(home.find(tables).value_or(""))) {
    if (entry.path().extension() == ".table") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// Throws if some are missing, since a site's visitors could not solve them.
std::vector<StoredTables> allTablesOf(const Oracle& oracle) {
  if (oracle.lacksLimitTables()) oracle.require(Doubt::limitTables);
  std::vector<StoredTables> sets = {oracle.tables().database()};
  if (const TableStretches* stretches = oracle.stretches()) sets.push_back(stretches->database());
  return sets;
}

Json shippedJson(const Oracle& oracle, const ByteSource& data, SiteFolder& folder) {
  const Rules& rules = oracle.rules();
  Json game = DatabaseGame(oracle).description();
  game["shipped"] = {{"settings", settingsText(rules)}, {"name", rules.name},
                     {"changes", rules.changes},        {"title", rules.title},
                     {"other_names", rules.otherNames}, {"search_limit", oracle.searchLimit()},
                     {"size", byteSize(data.size())},   {"pieces", folder.addPieces(data)}};
  return game;
}

}  // namespace

std::uint64_t wholeBytes(const Oracle& oracle, const DatabaseHome& home) {
  std::uint64_t bytes = 0;
  for (const StoredTables& tables : allTablesOf(oracle)) {
    for (const auto& file : tableFilesOf(tables.set(), home)) bytes += file_size(file);
  }
  return bytes;
}

Json shipWhole(const Oracle& oracle, Oracles& oracles, const DatabaseHome& home,
               SiteFolder& folder) {
  std::string data;
  Json sets = Json::array();
  for (const StoredTables& tables : allTablesOf(oracle)) {
    tables.verifyChecksums();
    Json& places = sets.emplace_back(Json::object());
    for (const auto& file : tableFilesOf(tables.set(), home)) {
      const std::string bytes = readUserFile(file);
      places[file.filename().string()] = {data.size(), bytes.size()};
      data += bytes;
    }
  }
  Json game = shippedJson(oracle, MemorySource(std::as_bytes(std::span(data))), folder);
  // The claims need the solver, and looking for drills would hold up the board.
  game["shipped"].update({{"tables", sets},
                          {"findings", findingsJson(oracle.rules(), oracles)},
                          {"drills", DatabaseGame(oracle).drills({})}});
  return game;
}

Json shipOutcomes(const Oracle& oracle, const ByteSource& outcomes, SiteFolder& folder,
                  const std::function<void(double)>& onProgress) {
  const Rules& rules = oracle.rules();
  Json drills = Json::array();
  const std::vector<Drill> all = drillsWithRows(oracle);
  for (double done = 0; const Drill& drill : all) {
    onProgress(done++ / static_cast<double>(all.size()));
    const Json puzzles = mapped(rowsOf(oracle, drill, puzzlesOfDrill), [&](const TableRow& row) {
      return Json{{"start", startJson(rules, row.position)},
                  {"task", row.puzzle ? taskJson(rules, *row.puzzle) : Json()}};
    });
    if (!puzzles.empty())
      drills.push_back({{"id", drill.id}, {"title", drill.title}, {"puzzles", puzzles}});
  }
  Json game = shippedJson(oracle, outcomes, folder);
  game["lacks"] = "values";
  game["shipped"]["drills"] = drills;
  return game;
}

}  // namespace morris
