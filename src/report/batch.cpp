#include "report/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "game/names.h"
#include "report/csv.h"
#include "report/json.h"

namespace morris {
namespace {

Json answerJson(const Board& board, const BatchRow& row, const BatchAnswer& answer) {
  if (!row.situation)
    return {{"error", row.problem}, {"value", nullptr}, {"plies", nullptr}, {"best", nullptr}};
  const auto& owing = row.situation->owing;
  Json json = positionJson(board, row.situation->shown());
  json.update(valueJson(answer.best.value));
  json["best"] = namesOf(board, answer.best.moves, owing);
  json["exact"] = answer.doubt() == Doubt::none;
  if (owing) json["capture_owed"] = true;
  return json;
}

std::vector<std::string> cellsOf(const Board& board, const BatchRow& row, const BestMoves& best) {
  // The five cells cannot show a capture that is owed, so such a row keeps its own.
  std::vector<std::string> cells(row.cells.begin(), row.cells.end());
  if (!row.situation) {
    cells.insert(cells.end(), {"", "", ""});
    return cells;
  }
  const auto& owing = row.situation->owing;
  if (const Position& position = row.situation->game.position(); !owing) {
    cells = {pointNames(board, position.men(Colour::white)),
             pointNames(board, position.men(Colour::black)),
             std::to_string(position.hand(Colour::white)),
             std::to_string(position.hand(Colour::black)),
             std::string(colourName(position.toMove))};
  }
  cells.insert(cells.end(), {std::string(outcomeCell(best.value)), pliesCell(best.value),
                             joined(namesOf(board, best.moves, owing))});
  return cells;
}

}  // namespace

BatchWriter::BatchWriter(const Rules& rules, std::vector<std::string> otherColumns, bool asJson,
                         bool withAllMoves)
    : rules_(rules), asJson_(asJson), withAllMoves_(withAllMoves) {
  const std::vector<std::string> ours = splitWords(
      std::string(answerColumns) +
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
  std::vector<std::string> names = splitWords(answerColumns);
  for (const Column& column : columns_) {
    if (!column.isReplaced) names.push_back(column.name);
  }
  return asJson_ ? "" : csvLine(names);
}

std::string BatchWriter::line(BatchRow& row, const BatchAnswer& answer) {
  const BestMoves& best = answer.best;
  // JSON costs more than the answer itself, so plain CSV does without.
  Json json = asJson_ ? citationJson(rules_) : Json();
  if (asJson_) json.update(answerJson(rules_.board, row, answer));
  if (withAllMoves_) {
    json["move_values"] =
        row.situation ? moveValuesJson(rules_.board, answer.all, row.situation->owing) : Json();
  }
  std::vector<std::string> cells = cellsOf(rules_.board, row, best);
  const auto ourCell = [&](const std::string& key) {
    static const std::vector<std::string> ours = splitWords(answerColumns);
    return asJson_ ? cellOf(json.value(key, Json()))
                   : cells.at(std::ranges::find(ours, key) - ours.begin());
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
