#include "web/server/served_game.h"

#include <fmt/format.h>

#include "base/error.h"
#include "solve/on_demand.h"
#include "store/manifest.h"
#include "web/page_data.h"

namespace morris {

ServedGame::ServedGame(Rules rules, DatabaseHome home, Style style)
    : rules_(std::move(rules)),
      home_(std::move(home)),
      style_(std::move(style)),
      cost_(estimateSolve(rules_)) {}

Database ServedGame::open(const Rules& rules) const {
  try {
    return openOrSolve(rules, home_);
  } catch (const MissingDatabase& error) {
    throw MissingDatabase(
        fmt::format("{}; build it with `{}`", error.what(), solveCommand(rules, style_)));
  }
}

Json ServedGame::description() const {
  Json json = gameJson(rules_);
  const auto folder = home_.find(rules_);
  const bool isReady = cost_.allowsSolvingOnDemand() || (folder && isFinished(*folder));
  json["unsolved"] =
      isReady ? Json() : Json{{"command", solveCommand(rules_, style_)}, {"cost", costText(cost_)}};
  return json;
}

Json ServedGame::findings() {
  if (rules_.captures() || !isListable(rules_)) return Json::array();
  const std::scoped_lock lock(mutex_);
  Oracles oracles(opener());
  if (!findings_) findings_ = findingsJson(rules_, oracles);
  return *findings_;
}

}  // namespace morris
