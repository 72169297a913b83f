#include "analysis/statistics.h"
#include "export/table_writers.h"
#include "notation/csv_text.h"
#include "notation/json_text.h"

namespace morris {

std::uint64_t writeCsv(std::ostream& out, const PositionTable& table) {
  std::uint64_t rows = 0;
  out << answerColumns << '\n';
  table.forEachRow([&](const TableRow& row) {
    out << answerCells(table.rules().board, row.position, row.value, row.best()) + '\n';
    ++rows;
  });
  return rows;
}

std::uint64_t writeJson(std::ostream& out, const PositionTable& table) {
  const Board& board = table.rules().board;
  Json head = citationJson(table.rules());
  head["covers"] = coversReachable(table.rules()) ? "reachable" : "arrangements";
  head["folded"] = table.filter().fold;
  // The object is left open, so that the positions can follow one at a time.
  std::string opening = jsonText(head, -1);
  opening.pop_back();
  out << opening << R"(,"positions":[)";
  std::uint64_t rows = 0;
  table.forEachRow([&](const TableRow& row) {
    Json json = positionJson(board, row.position);
    json.update(valueJson(row.value));
    json["best"] = movesJson(board, row.best());
    out << (rows++ == 0 ? "\n" : ",\n") << jsonText(json, -1);
  });
  out << "\n]}\n";
  return rows;
}

}  // namespace morris
