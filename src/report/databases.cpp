#include <fmt/format.h>

#include "base/text.h"
#include "base/text_table.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {

std::string render(const DatabaseHome& home, const std::vector<StoredDatabase>& databases,
                   const Style& style) {
  TextRows rows = {{"rules", "size", "state", "id", ""}};
  Json json = {{"folder", home.path().string()}, {"databases", Json::array()}};
  for (const StoredDatabase& stored : databases) {
    std::string state = stored.isFinished ? "ready" : "unfinished";
    if (!stored.problem.empty()) state = "unreadable";
    std::vector<std::string> limits;
    Json plain = Json::array();
    Json withEndgame = Json::array();
    for (const auto& [usual, endgame] : stored.limits) {
      limits.push_back(usual > 0 ? grouped(usual) : "none");
      if (endgame == 0) {
        plain.push_back(usual);
        continue;
      }
      limits.back() += fmt::format(" ({} with three men)", grouped(endgame));
      withEndgame.push_back(
          {{"move_limit", usual > 0 ? Json(usual) : Json()}, {"endgame_limit", endgame}});
    }
    rows.push_back({printable(stored.name), byteSize(stored.bytes), state, stored.fingerprint,
                    limits.empty() ? "" : "with the move limit " + listed(limits, "or")});
    json["databases"].push_back({{"rules", stored.name},
                                 {"id", stored.fingerprint},
                                 {"bytes", stored.bytes},
                                 {"state", state},
                                 {"folder", stored.folder.string()},
                                 {"problem", textOrNull(stored.problem)},
                                 {"move_limits", plain},
                                 {"endgame_limits", withEndgame}});
  }
  if (style.format == Format::json) return jsonText(json) + "\n";
  const std::string folder = printable(home.path().string());
  if (!databases.empty())
    return fmt::format("Databases in {}:\n\n{}", folder, alignColumns(rows, "lrl"));
  return fmt::format("There is no database in {}; `{}` makes some.\n", folder,
                     style.command("solve", {}));
}

}  // namespace morris
