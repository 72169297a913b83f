// Ranks the first moves of tic-tac-toe with the layer `values` and nothing above or beside it.

#include "base/error.h"
#include "values/assessment.h"

int main() try {
  using namespace morris;
  std::vector<std::vector<Place>> lines = {{{0, 0}, {1, 1}, {2, 2}}, {{0, 2}, {1, 1}, {2, 0}}};
  for (int at = 0; at < 3; ++at) {
    lines.push_back({{at, 0}, {at, 1}, {at, 2}});
    lines.push_back({{0, at}, {1, at}, {2, at}});
  }
  const Rules rules = {.board = Board(lines, {}), .men = 5, .moving = Moving::none};
  const auto none = [](const TableSet& /*tables*/) -> SharedSource {
    throw MissingDatabase("none");
  };
  const Oracle oracle(rules, {.open = none}, std::make_shared<TableValues::Memory>());
  const Assessment start = assessWithTraps(oracle, Game(rules));
  // Only the centre holds the draw against a corner.
  return start.value.isDraw() && start.moves.front().trap.losingReplies == 7 ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}
