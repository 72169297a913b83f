#include "analysis/summary.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "notation/names.h"
#include "solve/game_graph.h"

namespace morris {

Summary summarise(const Database& database) {
  const Rules& rules = database.rules();
  const Position start = Position::start(rules);
  Summary summary{.isReachable = isListable(rules), .start = database.probe(start)};
  for (const Move move : legalMoves(rules, start)) {
    summary.openings[move.to] = database.probe(start, move);
  }
  const auto add = [&](Value value, std::uint64_t positions) {
    summary.counts.at(static_cast<std::size_t>(value.outcome)) += positions;
  };
  if (!summary.isReachable) {
    for (const Sector sector : database.sectors()) {
      const ScoreCounts counts = database.counts(sector);
      for (std::size_t score = 0; score < counts.size(); ++score)
        add(valueOf(score), counts[score]);
    }
    return summary;
  }
  const GameGraph graph(rules);
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Value stored = database.probe(graph.position(node));
    if (stored != graph.value(node)) {
      throw CheckFailure(fmt::format(
          "the two solvers differ on {} after the moves '{}': the graph gives a {}, and the "
          "database in {} a {}",
          printable(rules.label()), moveNames(rules.board, graph.movesTo(node)),
          valueText(graph.value(node)), printable(database.folder().string()), valueText(stored)));
    }
    add(stored, 1);
  }
  return summary;
}

}  // namespace morris
