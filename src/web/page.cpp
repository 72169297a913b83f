// The tables written here are described, member by member, in page/file_game.js.

#include "web/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"
#include "finding/drills.h"
#include "game/names.h"
#include "game/setup.h"
#include "players/levels.h"
#include "report/reasons.h"
#include "web/page_data.h"
#include "web/routes/game_json.h"
#include "web/routes/refusals.h"

namespace morris {
namespace {

/// Thousands of positions share a few hundred lists, so each is written once and cited by number.
template <class Item>
class Catalogue {
 public:
  std::size_t numberOf(const Item& item) {
    const auto [entry, isNew] = numbers_.try_emplace(item, items_.size());
    if (isNew) items_.push_back(item);
    return entry->second;
  }
  const std::vector<Item>& items() const { return items_; }

 private:
  std::map<Item, std::size_t> numbers_;
  std::vector<Item> items_;
};

[[noreturn]] void refuseAsTooLarge(const Rules& rules) {
  throw UnfitForPage(fmt::format("{} is too large for a page, which holds {} positions of a game",
                                 printable(rules.label()), grouped(maxPagePositions)),
                     rules);
}

/// The share of a level's turns that go to any move at all, where its best move has that value. The
/// page cannot be given each move's chance, since a history changes which moves are best.
double carelessShare(Level level, const Rules& rules, Value best) {
  const Assessment choice = {.value = best, .moves = {{.value = best}, {.value = Value::loss(2)}}};
  const std::vector<int> weights = moveWeights(level, Game(rules), choice);
  return 2.0 * weights[1] / (weights[0] + weights[1]);
}

Json carelessnessJson(const Rules& rules) {
  return mapped(std::span(allLevels).first(allLevels.size() - 1), [&](Level level) {
    return Json{{"usually", carelessShare(level, rules, Value::draw())},
                {"withWinAtOnce", carelessShare(level, rules, Value::win(1))}};
  });
}

/// The members `drills` and `tasks`.
Json practiceJson(const Oracle& oracle) {
  constexpr std::size_t mostPuzzles = 60;
  const GameGraph& graph = oracle.tables().graph();
  Json json = {{"drills", Json::array()}, {"tasks", Json::object()}};
  for (const Drill& drill : drillsOf(oracle)) {
    std::vector<GameGraph::Node> nodes;
    for (const TableRow& row : rowsOf(oracle, drill, mostPuzzles)) {
      const auto node = graph.find(row.position);
      if (!node || !row.puzzle) continue;
      nodes.push_back(*node);
      json["tasks"][std::to_string(*node)] = taskJson(oracle.rules(), *row.puzzle);
    }
    if (!nodes.empty())
      json["drills"].push_back({{"id", drill.id}, {"title", drill.title}, {"nodes", nodes}});
  }
  return json;
}

/// The members `reasons` and `phrases`.
Json reasonsJson(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const GameGraph& graph = oracle.tables().graph();
  std::vector<bool> followsMistake(graph.size());
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    for (const GameGraph::Edge& edge : graph.edges(node)) {
      if (isMistake(graph.value(node), graph.value(edge))) followsMistake[edge.target] = true;
    }
  }
  Catalogue<std::string> phrases;
  std::vector<std::vector<std::size_t>> reasons(graph.size());
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    if (!followsMistake[node]) continue;
    const auto why = refutationOf(oracle, Game::withoutDrawRules(rules, graph.position(node)));
    if (!why) continue;
    reasons[node] = {phrases.numberOf(moveNames(rules.board, why->toMoment()))};
    std::istringstream sentence(reasonText(rules, *why));
    for (std::string phrase; std::getline(sentence, phrase, ',');)
      reasons[node].push_back(phrases.numberOf(phrase));
  }
  return {{"reasons", reasons}, {"phrases", phrases.items()}};
}

Json tablesJson(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const GameGraph& graph = oracle.tables().graph();
  if (graph.size() > maxPagePositions) refuseAsTooLarge(rules);

  Catalogue<Move> moves;
  Catalogue<std::vector<std::size_t>> moveLists;
  Catalogue<Refusals> refusals;
  Catalogue<std::pair<std::string, PointSet>> endings;
  std::vector<std::vector<std::int64_t>> positions(graph.size());
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    // The page applies the draw rules itself, to a history that is not known here.
    const Game game = Game::withoutDrawRules(rules, position);
    auto& row = positions[node];
    row.push_back(Worth(graph.value(node)).plies().value_or(-1));
    if (const auto ending = game.ending()) {
      row.push_back(endings.numberOf({endingText(rules, position, *ending),
                                      rules.inLines(position.waiting, opposite(position.toMove))}));
      continue;
    }
    const auto list =
        mapped(graph.edges(node), [&](auto edge) { return moves.numberOf(edge.move); });
    row.push_back(moveLists.numberOf(list));
    row.push_back(refusals.numberOf(refusalsIn({.game = game})));
    for (const auto& edge : graph.edges(node)) row.push_back(edge.target);
  }

  const Position start = Position::start(rules);
  return {{"placesFirst", rules.placesFirst()},
          {"blackMayBegin", blackMayBegin(rules)},
          {"slides", rules.moving != Moving::jump},
          {"repetitionText", rules.repetitions ? endingText(rules, start, Ending::repetition) : ""},
          {"moveLimitText", rules.hasLimit() ? endingText(rules, start, Ending::moveLimit) : ""},
          {"moves", mapped(moves.items(), [&](Move move) { return moveJson(rules.board, move); })},
          {"endings", mapped(endings.items(),
                             [&](const auto& ending) {
                               return Json{{"text", ending.first},
                                           {"line", namesOf(rules.board, ending.second)}};
                             })},
          {"moveLists", moveLists.items()},
          {"carelessness", carelessnessJson(rules)},
          {"refusals", refusals.items()},
          {"positions", positions}};
}

void requireFitsPage(const Rules& rules) {
  if (rules.captures()) {
    throw UnfitForPage(
        fmt::format("a page holds games in which a line wins, and in {} a line captures",
                    printable(rules.label())),
        rules);
  }
  if (!isListable(rules)) refuseAsTooLarge(rules);
}

}  // namespace

std::string pageHtml(const std::vector<Rules>& games, Oracles& oracles) {
  requireOwnNames(games);
  std::ranges::for_each(games, requireFitsPage);
  Json data;
  for (const Rules& rules : games) {
    Json& game = data["games"].emplace_back(gameJson(rules));
    game["tables"] = tablesJson(oracles.of(rules));
    game["tables"].update(practiceJson(oracles.of(rules)));
    game["tables"].update(reasonsJson(oracles.of(rules)));
    game["findings"] = findingsJson(rules, oracles);
  }
  return pageWith(std::move(data), PageSource::file);
}

}  // namespace morris
