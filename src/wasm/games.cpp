#include "wasm/games.h"

#include "game/settings_text.h"
#include "notation/rule_file.h"
#include "wasm/outcome_game.h"
#include "wasm/shipped_data.h"
#include "web/routes/database_game.h"

namespace morris {
namespace {

/// A game that ships whole, with its claims and its drills as the export found them.
class WholeGame : public DatabaseGame {
 public:
  WholeGame(Oracle oracle, const Json& shipped)
      : DatabaseGame(std::move(oracle)),
        shippedFindings_(shipped.at("findings")),
        shippedDrills_(shipped.at("drills")) {}

  Json findings() const override { return shippedFindings_; }
  Json drills(const Threads& /*threads*/) const override { return shippedDrills_; }

 private:
  Json shippedFindings_;
  Json shippedDrills_;
};

Rules rulesOf(const Json& given) {
  const std::string name = given.at("name");
  const std::vector<std::string> changes = given.at("changes");
  if (!given.contains("settings")) {
    return given.contains("text") ? parseRules(given["text"].get<std::string>(), name, changes)
                                  : loadRules(name, changes);
  }
  Rules rules = rulesFromSettings(given["settings"].get<std::string>());
  rules.name = name;
  rules.changes = changes;
  rules.title = given.at("title");
  rules.otherNames = given.at("other_names");
  return rules;
}

Means meansOf(int number, const Json& shipped) {
  std::vector<SharedSource> sets;
  for (const Json& places : shipped.at("tables"))
    sets.push_back(std::make_shared<HostTables>(number, places, sets.empty() ? nullptr : sets[0]));
  return {[sets](const TableSet& tables) { return sets.at(tables.holdsStretches() ? 1 : 0); },
          shipped.at("search_limit")};
}

/// It solves the game by itself, from the start on.
Oracle listingOracle(const Rules& rules) {
  const auto none = [](const TableSet& /*tables*/) -> SharedSource {
    throw MissingDatabase("no game leads to this position, so it needs a file of outcomes");
  };
  return {rules, {none}, std::make_shared<TableValues::Memory>()};
}

}  // namespace

std::shared_ptr<const ServedGame> openGame(int number, const Json& given,
                                           std::optional<std::uint64_t> dataBytes) {
  const Rules rules = rulesOf(given);
  if (dataBytes && given.contains("tables"))
    return std::make_shared<WholeGame>(Oracle(rules, meansOf(number, given)), given);
  if (!dataBytes && !given.contains("pieces") && isListable(rules))
    return std::make_shared<DatabaseGame>(listingOracle(rules));
  auto file = dataBytes ? std::make_unique<const OutcomeFile>(
                              std::make_unique<HostBytes>(number, 0, *dataBytes), "the game's data")
                        : nullptr;
  return std::make_shared<OutcomeGame>(rules, std::move(file),
                                       given.value("drills", Json::array()));
}

}  // namespace morris
