#include "base/text_table.h"
#include "game/names.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {

std::string render(const Perft& perft, const Style& style) {
  if (style.format == Format::json) {
    Json json = citationJson(perft.rules);
    json.update(positionJson(perft.rules.board, perft.root));
    json["counts"] = perft.counts;
    return jsonText(json) + "\n";
  }
  TextRows rows = {{"plies", "sequences"}};
  for (const std::uint64_t count : perft.counts) {
    rows.push_back({std::to_string(rows.size()), std::to_string(count)});
  }
  return headingText(perft.rules) + "\n\n" + alignColumns(rows, "r") +
         "\nA move with its captures is one ply. Repetition and the move limit end no sequence.\n";
}

}  // namespace morris
