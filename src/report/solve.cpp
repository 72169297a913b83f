#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "report/board_text.h"
#include "report/json.h"
#include "report/report.h"
#include "solve/graph_tables.h"

namespace morris {
namespace {

std::string spoiltLegend(const std::vector<Statistics>& games, const Style& style) {
  std::string text;
  bool hasLimit = false;
  for (const Statistics& game : games) {
    if (!game.rules.hasLimit() || game.sectors.empty()) continue;
    hasLimit = true;
    if (game.isUnspoilt()) continue;
    text += fmt::format("In {}, {}.\n", printable(game.rules.label()), spoiltText(game, style));
  }
  if (!hasLimit) return "";
  return text.empty() ? "They ignore the move limit, which spoils none of their wins.\n"
                      : "They ignore the move limit. " + text;
}

std::string marksLegend(const std::vector<Statistics>& games, const Style& style) {
  std::string text =
      "W or B: White or Black then wins, in so many plies from the start. =: a draw.\n";
  const auto mayTakeLonger = [](const Statistics& game) {
    return std::ranges::any_of(game.openings, &Worth::mayTakeLonger, &ValuedMove::value);
  };
  if (std::ranges::any_of(games, mayTakeLonger)) text += "+: or more.\n";
  for (const Statistics& game : games) {
    if (const Doubt doubt = doubtAmong(game.openings); doubt != Doubt::none) {
      text += fmt::format("?: or else it is a draw, since {}.\n",
                          doubtAdvice(doubt, game.rules, style));
    }
  }
  return text;
}

std::string countsLegend(const std::vector<Statistics>& games) {
  std::vector<std::string> reachable;
  std::vector<std::string> arranged;
  std::vector<std::string> solvedOnce;
  for (const Statistics& game : games) {
    if (game.sectors.empty()) continue;
    (game.coverage == Coverage::reachable ? reachable : arranged)
        .push_back(printable(game.rules.label()));
    if (game.coverage == Coverage::reachable && ruleBeyondSectors(game.rules))
      solvedOnce.push_back(reachable.back());
  }
  const auto scope = [&](const std::vector<std::string>& names) {
    return names.size() == games.size() ? "Counts" : "For " + listed(names, "and") + ", counts";
  };
  std::string agreement = solvedOnce.size() == reachable.size() ? "" : " Two solvers agree on all.";
  if (!agreement.empty() && !solvedOnce.empty()) {
    agreement =
        fmt::format(" Two solvers agree on all but those of {}.", listed(solvedOnce, "and"));
  }
  std::string text;
  if (!reachable.empty()) {
    text +=
        scope(reachable) + " are of reachable positions, for the side to move." + agreement + "\n";
  }
  if (!arranged.empty()) {
    text += scope(arranged) +
            " are of all arrangements of the men, reachable or not, for the side to move.\n";
  }
  return text;
}

std::string comparisonText(const std::vector<Statistics>& games, const Style& style) {
  TextRows rows = {{""},         {"positions"}, {"  wins"}, {"  draws"},
                   {"  losses"}, {"start"},     {""},       {"first move"}};
  const std::size_t boardRow = rows.size() - 1;
  for (std::size_t column = 1; column <= games.size(); ++column) {
    const Statistics& game = games[column - 1];
    const Tally counts = game.all();
    const std::string positions = game.sectors.empty() ? "not counted" : grouped(counts.total());
    std::vector<std::string> cells = {printable(game.rules.label()), positions};
    for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) {
      const std::string count = game.sectors.empty() ? "" : grouped(counts.count(outcome));
      cells.push_back(fmt::format("{:>{}}", count, positions.size()));
    }
    cells.push_back(resultText(game.start, Colour::white));
    cells.resize(boardRow);
    std::ranges::move(drawOpenings(game.rules, game.openings), std::back_inserter(cells));
    rows.resize(std::max(rows.size(), cells.size()));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      rows[row].resize(column);
      rows[row].push_back(cells[row] + "  ");
    }
  }
  return alignColumns(rows) + "\n" + marksLegend(games, style) + countsLegend(games) +
         spoiltLegend(games, style);
}

Json summaryJson(const Statistics& game) {
  Json json = citationJson(game.rules);
  json["counted"] = coverageName(game.coverage);
  const Tally counts = game.all();
  const auto ifCounted = [&](std::uint64_t count) {
    return game.sectors.empty() ? Json() : Json(count);
  };
  json["positions"] = ifCounted(counts.total());
  json["wins"] = ifCounted(counts.count(Outcome::win));
  json["draws"] = ifCounted(counts.count(Outcome::draw));
  json["losses"] = ifCounted(counts.count(Outcome::loss));
  json.update(spoiltJson(game));
  json["start"] = valueJson(game.start);
  json["openings"] = Json::object();
  for (const auto& opening : game.openings) {
    json["openings"][moveName(game.rules.board, opening.move)] = valueJson(opening.value);
  }
  return json;
}

}  // namespace

std::string render(const std::vector<Statistics>& summaries, const Style& style) {
  if (style.format != Format::json) return comparisonText(summaries, style);
  return jsonText({{"games", mapped(summaries, summaryJson)}}) + "\n";
}

std::string render(const std::vector<std::pair<Rules, SolveCost>>& costs, std::uint64_t memory,
                   std::uint64_t disk, const Style& style) {
  TextRows rows = {{"", "entries", "", "memory", "disk while solving", "database", "time"}};
  Json json = {
      {"games", Json::array()}, {"available_memory_bytes", memory}, {"available_disk_bytes", disk}};
  for (const auto& [rules, cost] : costs) {
    rows.push_back({printable(rules.label()), grouped(cost.entries), "at most",
                    byteSize(cost.memory), byteSize(cost.disk), byteSize(cost.database)});
    rows.push_back({"", "", "likely", "", byteSize(cost.likelyDisk), byteSize(cost.likelyDatabase),
                    durationText(std::ceil(cost.likelySeconds))});
    Json& entry = json["games"].emplace_back(citationJson(rules));
    entry["entries"] = cost.entries;
    entry["memory_bytes"] = cost.memory;
    entry["disk_bytes"] = cost.disk;
    entry["database_bytes"] = cost.database;
    entry["likely_disk_bytes"] = cost.likelyDisk;
    entry["likely_database_bytes"] = cost.likelyDatabase;
    entry["likely_seconds"] = cost.likelySeconds;
  }
  rows.push_back({"available here", "", "", byteSize(memory), byteSize(disk)});
  return style.format == Format::json ? jsonText(json) + "\n" : alignColumns(rows, "lr");
}

}  // namespace morris
