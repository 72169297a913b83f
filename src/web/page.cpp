// The tables written here are described, member by member, in page/file_game.js.

#include "web/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/levels.h"
#include "base/text.h"
#include "game/names.h"
#include "web/page_data.h"
#include "web/refusals.h"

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

/// Each level's weights, in the order of the edges.
std::vector<std::vector<int>> chancesOf(const Game& game, const Assessment& assessment,
                                        std::span<const GameGraph::Edge> edges) {
  std::vector<std::vector<int>> chances;
  for (const Level level : allLevels) {
    const std::vector<int> weights = moveWeights(level, game, assessment);
    std::vector<int>& row = chances.emplace_back();
    for (const GameGraph::Edge& edge : edges) {
      const auto ranked = std::ranges::find(assessment.moves, edge.move, &ValuedMove::move);
      row.push_back(weights[ranked - assessment.moves.begin()]);
    }
  }
  return chances;
}

Json tablesJson(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const GameGraph& graph = oracle.tables().graph();
  if (graph.size() > maxPagePositions) refuseAsTooLarge(rules);

  Catalogue<Move> moves;
  Catalogue<std::vector<std::size_t>> moveLists;
  Catalogue<std::vector<std::vector<int>>> chances;
  Catalogue<Refusals> refusals;
  Catalogue<std::pair<std::string, PointSet>> endings;
  std::vector<std::vector<std::int64_t>> positions(graph.size());
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    // The page applies the draw rules itself, to a history that is not known here.
    const Game game = Game::withoutDrawRules(rules, position);
    const Assessment assessment = assessWithTraps(oracle, game);
    auto& row = positions[node];
    row.push_back(assessment.value.plies().value_or(-1));
    if (assessment.ending) {
      row.push_back(endings.numberOf({endingText(rules, position, *assessment.ending),
                                      rules.inLines(position.waiting, opposite(position.toMove))}));
      continue;
    }
    const auto list =
        mapped(graph.edges(node), [&](auto edge) { return moves.numberOf(edge.move); });
    row.push_back(moveLists.numberOf(list));
    row.push_back(chances.numberOf(chancesOf(game, assessment, graph.edges(node))));
    row.push_back(refusals.numberOf(refusalsIn({.game = game})));
    for (const auto& edge : graph.edges(node)) row.push_back(edge.target);
  }

  const Position start = Position::start(rules);
  return {{"placesFirst", rules.placesFirst()},
          {"slides", rules.moving != Moving::jump},
          {"repetitionText", rules.repetitions ? endingText(rules, start, Ending::repetition) : ""},
          {"moveLimitText", rules.moveLimit ? endingText(rules, start, Ending::moveLimit) : ""},
          {"moves", mapped(moves.items(), [&](Move move) { return moveJson(rules.board, move); })},
          {"endings", mapped(endings.items(),
                             [&](const auto& ending) {
                               return Json{{"text", ending.first},
                                           {"line", namesOf(rules.board, ending.second)}};
                             })},
          {"moveLists", moveLists.items()},
          {"chances", chances.items()},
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
  std::ranges::for_each(games, requireFitsPage);
  Json data;
  for (const Rules& rules : games) {
    Json& game = data["games"].emplace_back(gameJson(rules));
    game["tables"] = tablesJson(oracles.of(rules));
    game["findings"] = findingsJson(rules, oracles);
  }
  return pageWith(std::move(data), false);
}

}  // namespace morris
