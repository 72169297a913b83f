#include <fmt/format.h>

#include "base/text.h"
#include "claims/conditions.h"
#include "claims/kinds.h"
#include "game/names.h"

namespace morris {

Judge readBoardClaim(const Trial& trial) {
  const Board& board = trial.rules().board;
  const Field& name = trial.table().require("point");
  const Point point = pointIn(name, board, lowercase(name.text()));
  const auto countIn = [&](std::string_view key, int all) -> std::optional<int> {
    const Field* field = trial.table().find(key);
    if (field == nullptr) return std::nullopt;
    return lowercase(field->text()) == "all" ? all : field->integer(0, 1'000'000);
  };
  const auto claimedLines = countIn("lines", static_cast<int>(board.lines().size()));
  const auto claimedNeighbours = countIn("neighbours", board.size() - 1);
  if (!claimedLines && !claimedNeighbours) {
    trial.table().fail("a claim about the board needs lines, neighbours or both");
  }

  return [&board, point, claimedLines, claimedNeighbours](Finding& finding) {
    const int lines = static_cast<int>(board.lineSets().through(point).size());
    const int neighbours = sizeOf(board.neighbours(point));
    const bool holds = claimedLines.value_or(lines) == lines &&
                       claimedNeighbours.value_or(neighbours) == neighbours;
    finding.verdict = holds ? Verdict::holds : Verdict::fails;
    finding.summary =
        fmt::format("{} is on {} and next to {} of the {} other points", board.name(point),
                    counted(lines, "line", "lines"), neighbours, board.size() - 1);
    finding.counts = {{"lines", lines}, {"neighbours", neighbours}};
    const auto names = mapped(board.lineSets().through(point),
                              [&](PointSet line) { return pointNames(board, line); });
    if (lines > 0) finding.details.push_back("Its lines: " + listed(names, "and") + ".");
    finding.details.push_back(
        "Its neighbours: " + pointNames(board, board.neighbours(point), ", ") + ".");
  };
}

}  // namespace morris
