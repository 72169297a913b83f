#include <fmt/format.h>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "report/report.h"

namespace morris {
namespace {

/// Only what cannot happen is shown as 0, and only what must as 100%.
std::string percentage(double chance, double rest) {
  constexpr double smallest = 0.000005;
  if (chance == 0) return "0";
  if (rest == 0) return "100%";
  if (chance < smallest) return fmt::format("{:.1e}%", 100 * chance);
  return rest < smallest ? ">99.999%" : fmt::format("{:.3f}%", 100 * chance);
}

}  // namespace

std::string render(const Rules& rules, const std::vector<LevelOdds>& odds, const Style& /*style*/) {
  TextRows rows = {{"level", "as", "wins", "draws", "loses"}};
  for (const auto& [level, colour, win, draw, loss] : odds) {
    rows.push_back({std::string(levelName(level)), std::string(playerName(colour)),
                    percentage(win, draw + loss), percentage(draw, win + loss),
                    percentage(loss, win + draw)});
  }
  const bool leavesOutRepetition = rules.repetitions && rules.moving != Moving::none;
  return fmt::format("{}, against a random player{}\n{}", printable(rules.label()),
                     leavesOutRepetition ? ", with the move limit but no draw by repetition" : "",
                     alignColumns(rows, "llr"));
}

}  // namespace morris
