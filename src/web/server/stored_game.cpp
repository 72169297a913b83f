#include "web/server/stored_game.h"

#include "base/text.h"
#include "solve/on_demand.h"
#include "web/page_data.h"

namespace morris {

StoredGame::StoredGame(const Rules& rules, DatabaseHome home, Style style, const Means& means)
    : DatabaseGame({rules, means}),
      home_(std::move(home)),
      style_(std::move(style)),
      cost_(estimateSolve(fullTablesOf(rules))),
      isQuickToSolve_(estimateSolve(rules).allowsSolvingOnDemand()),
      means_(means) {}

Json StoredGame::description() const {
  Json json = ServedGame::description();
  if (!isQuickToSolve_ && !home_.hasFinished(rules()))
    json["unsolved"] = {{"command", solveCommand(rules(), style_)}, {"cost", costText(cost_)}};
  return json;
}

Json StoredGame::findings() const {
  return findings_.get([&] {
    Oracles oracles(means_);
    return findingsJson(rules(), oracles);
  });
}

Routes serverRoutes(const std::vector<Rules>& games, const DatabaseHome& home, const Style& style,
                    std::size_t searchLimit) {
  const auto open = [=](const TableSet& tables) {
    return openOrSolve(tables, home, "`" + solveCommand(tables.rules, style) + "`");
  };
  const auto served = [&](const Rules& rules) -> std::shared_ptr<const ServedGame> {
    return std::make_shared<StoredGame>(rules, home, style, Means{open, searchLimit});
  };
  return {mapped(games, served), style,
          [](Json data) { return pageWith(std::move(data), PageSource::server); }};
}

}  // namespace morris
