// The data written here is described, member by member, in page/data.js.

#include "web/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "analysis/levels.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "claims/verify.h"
#include "game/names.h"
#include "game/rule_keys.h"
#include "report/json.h"

namespace morris {
namespace {

/// Each imports only from those before it, and main.js starts the page.
constexpr std::array scripts = {"data.js", "game.js",  "dom.js",    "board.js",
                                "link.js", "panel.js", "claims.js", "main.js"};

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

std::string howToPlay(const Rules& rules) {
  std::string text;
  for (const RuleKey& rule : ruleKeys()) text += rule.teaching ? rule.teaching(rules) : "";
  const auto isOfThree = [](const Board::Line& line) { return line.size() == 3; };
  return text + (std::ranges::all_of(rules.board.lines(), isOfThree) ? " Three in a line wins."
                                                                     : " A full line wins.");
}

Json drawRuleJson(const Rules& rules, std::optional<int> count, Ending ending) {
  if (!count) return {};
  return {{"count", *count}, {"text", endingText(rules, Position::start(rules), ending)}};
}

Json rulesJson(const Rules& rules) {
  Json json = citationJson(rules);
  json["title"] = rules.title;
  json["howToPlay"] = howToPlay(rules);
  for (const Colour colour : bothColours) {
    json["hands"].push_back(rules.firstHand(colour));
    json["starts"].push_back(mapped(PointsOf(rules.startsOn(colour)), std::identity()));
  }
  json["placesFirst"] = rules.placesFirst();
  json["slides"] = rules.moving == Moving::slide || rules.moving == Moving::hop;
  json["repetition"] = drawRuleJson(rules, rules.repetitions, Ending::repetition);
  json["moveLimit"] = drawRuleJson(rules, rules.moveLimit, Ending::moveLimit);
  for (const Point point : PointsOf(rules.board.points())) {
    const Place place = rules.board.place(point);
    json["points"].push_back(
        {{"name", place.name()}, {"column", place.column}, {"row", place.row}});
  }
  json["joins"] = rules.board.joins();
  return json;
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

void addPositions(Json& json, const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const GameGraph& graph = oracle.graph();
  if (graph.size() > maxPagePositions) refuseAsTooLarge(rules);

  Catalogue<Move> moves;
  Catalogue<std::vector<std::size_t>> moveLists;
  Catalogue<std::vector<std::vector<int>>> chances;
  Catalogue<std::pair<std::string, PointSet>> endings;
  std::vector<std::vector<std::int64_t>> positions(graph.size());
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    // The page counts repetitions and plies itself, so what it is given must hold for any history.
    const Game game = Game::withoutDrawRules(rules, position);
    const Assessment assessment = assessWithTraps(oracle, game);
    auto& row = positions[node];
    row.push_back(assessment.value.isDraw() ? -1 : assessment.value.plies);
    if (assessment.ending) {
      row.push_back(endings.numberOf({endingText(rules, position, *assessment.ending),
                                      rules.inLines(position.waiting, opposite(position.toMove))}));
      continue;
    }
    const auto list =
        mapped(graph.edges(node), [&](auto edge) { return moves.numberOf(edge.move); });
    row.push_back(moveLists.numberOf(list));
    row.push_back(chances.numberOf(chancesOf(game, assessment, graph.edges(node))));
    for (const auto& edge : graph.edges(node)) row.push_back(edge.target);
  }

  json["moves"] = json["endings"] = Json::array();
  for (const Move move : moves.items()) {
    json["moves"].push_back({{"name", moveName(rules.board, move)},
                             {"from", move.isStep() ? Json(move.from) : Json()},
                             {"to", move.isPass() ? -1 : move.to}});
  }
  for (const auto& [text, line] : endings.items()) {
    json["endings"].push_back({{"text", text}, {"line", mapped(PointsOf(line), std::identity())}});
  }
  json["moveLists"] = moveLists.items();
  json["chances"] = chances.items();
  json["positions"] = positions;
}

Json findingJson(const Finding& finding) {
  Json lines = Json::array();
  for (const EvidenceLine& line : finding.lines) {
    lines.push_back({{"title", line.title},
                     {"moves", namesOf(finding.rules.board, line.moves)},
                     {"notes", line.notes},
                     {"focus", line.focus},
                     {"remark", line.remark}});
  }
  return {{"id", finding.id},
          {"text", finding.text},
          {"source", finding.source},
          {"isOurs", finding.isOurs},
          {"caveat", finding.caveat},
          {"verdict", verdictName(finding.verdict)},
          {"summary", finding.summary},
          {"details", finding.details},
          {"lines", lines}};
}

std::string asset(std::string_view name) {
  const std::string path = fmt::format("src/web/page/{}", name);
  return std::string(std::ranges::find(pageFiles(), path, &EmbeddedFile::path)->text);
}

/// The modules as one. They share a scope there, so their imports, one line each, are left out.
std::string joinedScripts() {
  std::string whole;
  for (const char* name : scripts) {
    std::istringstream lines(asset(name));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("import ")) whole += line + '\n';
    }
  }
  return whole;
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
  Json data = {{"levels", mapped(allLevels, levelName)}};
  for (const Rules& rules : games) {
    Json& game = data["games"].emplace_back(rulesJson(rules));
    addPositions(game, oracles.of(rules));
    game["findings"] = mapped(shippedFindings(rules, oracles), findingJson);
  }

  std::string html = asset("page.html");
  const auto fill = [&](std::string_view mark, const std::string& text) {
    html.replace(html.find(mark), mark.size(), text);
  };
  fill("/* style */", asset("page.css"));
  fill("/* script */", joinedScripts());
  // Last, so that a mark in a user's title stays text. With no `<`, nothing that a user wrote can
  // end the script element or open a comment in it.
  fill("/* data */", respelled(jsonText(data, -1), {{'<', "\\u003c"}}));
  return html;
}

}  // namespace morris
