#include "report/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/json.h"
#include "report/table.h"

namespace morris {
namespace {

Json rowJson(const Board& board, const BatchRow& row, const BatchAnswer& answer) {
  if (!row.situation)
    return {{"error", row.problem}, {"value", nullptr}, {"plies", nullptr}, {"best", nullptr}};
  Json json = answerJson(board, row.situation->turn(), answer.best);
  json["exact"] = answer.doubt() == Doubt::none;
  if (row.situation->owesCapture()) json["capture_owed"] = true;
  return json;
}

}  // namespace

BatchWriter::BatchWriter(const Rules& rules, std::vector<std::string> otherColumns, bool asJson,
                         bool withAllMoves)
    : rules_(rules),
      ourColumns_(answerColumns(rules)),
      asJson_(asJson),
      withAllMoves_(withAllMoves) {
  const std::vector<std::string> ours = splitWords(
      joined(ourColumns_) +
      (asJson ? ",rules,fingerprint,version,error,capture_owed,exact,undecided,may_take_longer"
              : ""));
  std::set<std::string> keys;
  std::map<std::string, int> repeats;
  if (withAllMoves) keys.insert("move_values");
  for (std::string& name : otherColumns) {
    const bool isOurs = std::ranges::count(ours, lowercase(name)) > 0;
    const std::string stem = name.empty() ? "unnamed" : name;
    std::string key = isOurs ? lowercase(name) : stem;
    while (!isOurs && !keys.insert(key).second)
      key = fmt::format("{}_{}", stem, ++repeats[stem] + 1);
    columns_.push_back({.name = std::move(name), .key = key, .isReplaced = isOurs});
  }
}

std::string BatchWriter::header() const {
  std::vector<std::string> names = ourColumns_;
  for (const Column& column : columns_) {
    if (!column.isReplaced) names.push_back(column.name);
  }
  return asJson_ ? "" : csvLine(names);
}

std::vector<std::string> BatchWriter::cellsOf(const BatchRow& row, const BestMoves& best) const {
  std::vector<std::string> cells =
      row.situation ? answerCells(rules_, row.situation->turn(), best.value, best.moves)
                    : std::vector<std::string>(ourColumns_.size());
  // The position's cells cannot show a capture that is owed, so such a row keeps its own.
  if (!row.situation || row.situation->owesCapture()) std::ranges::copy(row.cells, cells.begin());
  return cells;
}

std::string BatchWriter::line(BatchRow& row, const BatchAnswer& answer) {
  const BestMoves& best = answer.best;
  // JSON costs more than the answer itself, so plain CSV does without.
  Json json = asJson_ ? citationJson(rules_) : Json();
  if (asJson_) json.update(rowJson(rules_.board, row, answer));
  if (withAllMoves_) {
    json["move_values"] =
        row.situation ? moveValuesJson(rules_.board, answer.all, row.situation->turn()) : Json();
  }
  std::vector<std::string> cells = cellsOf(row, best);
  const auto ourCell = [&](const std::string& key) {
    return asJson_ ? cellOf(json.value(key, Json()))
                   : cells.at(std::ranges::find(ourColumns_, key) - ourColumns_.begin());
  };
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const auto& [name, key, isReplaced] = columns_[index];
    const std::string& given = row.others[index];
    if (!isReplaced) {
      cells.push_back(given);
      if (asJson_) json[key] = given;
    } else if (!trim(given).empty() && trim(given) != ourCell(key) &&
               remarkedOn_.insert(key).second) {
      row.remarks.push_back(
          fmt::format("the column {} is replaced by ours, which first differs here, from {}",
                      quote(name), quote(given)));
    }
  }
  return asJson_ ? jsonText(json, -1) + "\n" : csvLine(cells);
}

}  // namespace morris
