#include "export/table/writers.h"
#include "game/names.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {

std::uint64_t writeCsv(std::ostream& out, const PositionTable& table) {
  // The column of the best moves comes last.
  const auto line = [&](std::string_view cells) {
    return std::string(table.selection().withBest ? cells : cells.substr(0, cells.rfind(','))) +
           '\n';
  };
  std::uint64_t rows = 0;
  out << line(answerColumns);
  table.forEachRow([&](const TableRow& row) {
    out << line(answerCells(table.rules().board, row.position, row.best.value, row.best.moves));
    ++rows;
  });
  return rows;
}

std::uint64_t writeJson(std::ostream& out, const PositionTable& table, bool withAllMoves) {
  const Board& board = table.rules().board;
  const TableSelection& selection = table.selection();
  Json head = citationJson(table.rules());
  head["covers"] = coverageName(coverageOf(table.rules()));
  head["folded"] = table.filter().fold;
  if (selection.order != TableSelection::Order::ids) {
    head["sample"] = {{"seed", selection.seed},
                      {"from_play", selection.order == TableSelection::Order::play}};
  }
  out << jsonUpToList(head, "positions");
  std::uint64_t rows = 0;
  table.forEachRow([&](const TableRow& row) {
    Json json = positionJson(board, row.position);
    json.update(valueJson(row.best.value));
    if (selection.withBest) json["best"] = namesOf(board, row.best.moves);
    if (row.best.doubt != Doubt::none) json["exact"] = false;
    if (withAllMoves) json["move_values"] = moveValuesJson(board, table.movesOf(row));
    out << (rows++ == 0 ? "\n" : ",\n") << jsonText(json, -1);
  });
  out << "\n]}\n";
  return rows;
}

}  // namespace morris
