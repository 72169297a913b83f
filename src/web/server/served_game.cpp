#include "web/server/served_game.h"

#include "finding/drills.h"
#include "solve/on_demand.h"
#include "web/page_data.h"

namespace morris {

ServedGame::ServedGame(Rules rules, DatabaseHome home, Style style, std::size_t searchLimit)
    : rules_(std::move(rules)),
      home_(std::move(home)),
      style_(std::move(style)),
      cost_(estimateSolve(fullTablesOf(rules_))),
      isQuickToSolve_(estimateSolve(rules_).allowsSolvingOnDemand()),
      means_{[this](const TableSet& tables) {
               return openOrSolve(tables, home_, "`" + solveCommand(tables.rules, style_) + "`");
             },
             searchLimit},
      oracle_(rules_, means_) {}

Json ServedGame::description() const {
  Json json = gameJson(rules_);
  const bool isReady = isQuickToSolve_ || home_.hasFinished(rules_);
  json["unsolved"] =
      isReady ? Json() : Json{{"command", solveCommand(rules_, style_)}, {"cost", costText(cost_)}};
  return json;
}

Json ServedGame::findings() const {
  if (rules_.captures() || !isListable(rules_)) return Json::array();
  return findings_.get([&] {
    Oracles oracles(means_);
    return findingsJson(rules_, oracles);
  });
}

const Json& ServedGame::drills(const Threads& threads) const {
  return drills_.get([&] {
    Oracle own = oracle();
    own.threads = threads;
    Json offered = Json::array();
    for (const Drill& drill : drillsOf(own)) {
      if (!drill.filter.puzzle || !rowsOf(own, drill, 1).empty())
        offered.push_back({{"id", drill.id}, {"title", drill.title}});
    }
    return offered;
  });
}

}  // namespace morris
