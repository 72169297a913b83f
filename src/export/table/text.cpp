#include <fmt/format.h>

#include "export/table/writers.h"
#include "report/json.h"
#include "report/puzzle_text.h"
#include "report/report.h"
#include "report/table.h"

namespace morris {

std::uint64_t writeCsv(std::ostream& out, const PositionTable& table) {
  const auto write = [&](std::vector<std::string> cells, std::string_view puzzleCells) {
    if (!table.selection().withBest) cells.pop_back();
    out << joined(cells, ",") << puzzleCells << '\n';
  };
  write(answerColumns(table.rules()), table.filter().puzzle ? ",grade,task" : "");
  return table.forEachRow([&](const TableRow& row) {
    const auto& puzzle = row.puzzle;
    write(answerCells(table.rules(), {row.position}, row.best.value, row.best.moves),
          puzzle ? fmt::format(",{},{}", gradeName(puzzle->grade()), promptText(*puzzle)) : "");
  });
}

std::uint64_t writeJson(std::ostream& out, const PositionTable& table, bool withAllMoves) {
  const Board& board = table.rules().board;
  const TableSelection& selection = table.selection();
  Json head = citationJson(table.rules());
  head["covers"] = coverageName(table.coverage());
  head["folded"] = table.filter().fold;
  if (selection.order != TableSelection::Order::ids) {
    head["sample"] = {{"seed", selection.seed},
                      {"from_play", selection.order == TableSelection::Order::play}};
  }
  out << jsonUpToList(head, "positions");
  std::uint64_t rows = 0;
  table.forEachRow([&](const TableRow& row) {
    Json json = answerJson(board, {row.position}, row.best);
    if (!selection.withBest) json.erase("best");
    if (row.best.doubt != Doubt::none) json["exact"] = false;
    if (row.puzzle)
      json.update({{"grade", gradeName(row.puzzle->grade())}, {"task", promptText(*row.puzzle)}});
    if (withAllMoves) json["move_values"] = moveValuesJson(board, table.movesOf(row));
    out << (rows++ == 0 ? "\n" : ",\n") << jsonText(json, -1);
  });
  out << "\n]}\n";
  return rows;
}

}  // namespace morris
