#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/text_table.h"
#include "game/names.h"
#include "notation/given_position.h"
#include "report/endgame.h"
#include "report/json.h"
#include "report/report.h"
#include "report/table.h"

namespace morris {
namespace {

constexpr std::uint64_t barWidth = 40;

std::string farthestPlies(const Farthest& farthest) {
  return pliesText(farthest.plies) + (farthest.mayBeFarther ? " or more" : "");
}

/// The two ways of counting differ in how they treat the colours.
std::string coloursText(const Statistics& statistics, const Style& style) {
  if (statistics.farthest) {
    return fmt::format("Exchanging the colours makes another. The farthest is {} from the start.",
                       farthestPlies(*statistics.farthest));
  }
  return fmt::format("Exchanging the colours makes no other. For the positions of play, see `{}`.",
                     reachCommand(statistics.rules, style));
}

std::string heading(const Statistics& statistics, const Style& style) {
  return fmt::format(
      "{}\n{}\n{}\nFrom the start: {}. Values are for the side to move, with no repetition or "
      "move limit.\n{}",
      headingText(statistics.rules), countedText(statistics), coloursText(statistics, style),
      resultText(statistics.start, Colour::white),
      statistics.rules.hasLimit() ? capitalised(spoiltText(statistics, style)) + ".\n" : "");
}

std::string componentsText(const Components& components) {
  if (components.cyclic == 0) {
    return grouped(components.count) + " strongly connected, each a single position";
  }
  return fmt::format("{} strongly connected, {} with cycles; the largest has {} positions",
                     grouped(components.count), grouped(components.cyclic),
                     grouped(components.largest));
}

std::string coreText(const GraphShape& shape) {
  if (shape.drawn.cyclic == 0) return "none: perfect play never circles";
  return fmt::format("{} positions in {}; perfect play from the start reaches {}",
                     grouped(shape.drawn.cyclicPositions),
                     counted(shape.drawn.cyclic, "component", "components"),
                     grouped(shape.coreInPerfectPlay));
}

std::string shapeText(const Board& board, const GraphShape& shape) {
  TextRows rows = {{"reachable", fmt::format("{}, {} up to symmetry, {} finished",
                                             counted(shape.positions, "position", "positions"),
                                             grouped(shape.classes), grouped(shape.finished))},
                   {"moves", grouped(shape.moves)},
                   {"components", componentsText(shape.components)},
                   {"drawn core", coreText(shape)},
                   {"shortest cycle", "none"}};
  if (const auto& cycle = shape.shortestCycle) {
    rows.back().back() =
        fmt::format("{}: {}, {}", pliesText(cycle->moves.size()), moveNames(board, cycle->moves),
                    whereText(board, cycle->start.after));
  }
  for (const DeepWin& win : shape.deepestWins) {
    rows.push_back({&win == shape.deepestWins.data() ? "deepest wins" : "",
                    fmt::format("{}: {}, such as {}", pliesText(win.plies),
                                counted(win.positions, "position", "positions"),
                                whereText(board, win.example.after))});
  }
  return alignColumns(rows);
}

/// The command that shows the example, which the move limit must not turn into a draw.
std::string longestWinCommand(const Statistics& statistics, const Position& example,
                              const Style& style) {
  const Rules& rules = statistics.rules;
  const int plies = statistics.all().longest(Outcome::win).value_or(0);
  std::vector<std::string> words = rules.arguments();
  if (plies > rules.lastLimit().value_or(plies)) {
    for (const std::string& change : changesForNoLimit(rules))
      words.insert(words.end(), {"--set", change});
  }
  std::ranges::copy(startOptions({.game = Game(rules, example)}), std::back_inserter(words));
  return style.command("best", words);
}

std::string pathCommand(const Rules& rules, const Position& example, const Style& style) {
  return style.command("path", rules.arguments(), startOptions({.game = Game(rules, example)}));
}

/// For a game that has no shape to show them in.
std::string examplesText(const Statistics& statistics, const Style& style) {
  if (!statistics.farthest) return "";
  std::string text =
      fmt::format("\nFor a game to one of the farthest positions:\n{}\n",
                  pathCommand(statistics.rules, statistics.farthest->position, style));
  if (!statistics.longestWin) return text;
  return text + fmt::format("\nFor a game to the longest win:\n{}\n",
                            pathCommand(statistics.rules, *statistics.longestWin, style));
}

std::string longestWinText(const Statistics& statistics, const Style& style) {
  if (!statistics.longestWin) return "";
  return fmt::format("\nThe longest win takes {}. To see one:\n{}\n",
                     pliesText(statistics.all().longest(Outcome::win).value_or(0)),
                     longestWinCommand(statistics, *statistics.longestWin, style));
}

// Text, CSV and JSON are written from the same records.

Json withTally(Json record, const Tally& tally) {
  record["wins"] = tally.count(Outcome::win);
  record["draws"] = tally.count(Outcome::draw);
  record["losses"] = tally.count(Outcome::loss);
  record["longest_win"] = orNull(tally.longest(Outcome::win));
  record["longest_loss"] = orNull(tally.longest(Outcome::loss));
  return record;
}

Json depthRecords(const Tally& tally) {
  std::vector<std::pair<Value, std::uint64_t>> counts(tally.byValue().begin(),
                                                      tally.byValue().end());
  std::ranges::sort(counts, {}, [](const auto& entry) {
    return std::pair(entry.first.isDraw(), entry.first.plies);
  });
  Json records = Json::array();
  for (const auto& [value, positions] : counts) {
    records.emplace_back(valueJson(value))["positions"] = positions;
  }
  return records;
}

Json endgameRecords(const EndgameGrid& grid) {
  Json records = Json::array();
  for (const auto& [sector, tally] : grid.cells) {
    Json& record = records.emplace_back(
        Json{{"mover", sector.mover}, {"waiting", sector.waiting}, {"positions", tally.total()}});
    for (const Outcome outcome : outcomesBestFirst)
      record[std::string(outcomeName(outcome)) + "_percent"] = percentOf(tally, outcome);
  }
  return records;
}

/// All with the same members. Only the endgame may have none.
Json recordsBy(const Statistics& statistics, Grouping grouping) {
  const Tally all = statistics.all();
  Json records = Json::array();
  switch (grouping) {
    case Grouping::depth:
      return depthRecords(all);
    case Grouping::value:
      for (const Outcome outcome : outcomesBestFirst) {
        records.push_back({{"value", outcomeName(outcome)}, {"positions", all.count(outcome)}});
      }
      break;
    case Grouping::phase:
      records.push_back(withTally({{"phase", "placing"}}, statistics.phase(true)));
      records.push_back(withTally({{"phase", "moving"}}, statistics.phase(false)));
      break;
    case Grouping::sector:
      for (const auto& [sector, tally] : statistics.sectors) {
        records.push_back(withTally({{"mover", sector.mover},
                                     {"waiting", sector.waiting},
                                     {"mover_in_hand", sector.moverHand},
                                     {"waiting_in_hand", sector.waitingHand}},
                                    tally));
      }
      break;
    case Grouping::endgame:
      return endgameRecords(EndgameGrid(statistics));
  }
  return records;
}

std::string valueTable(const Statistics& statistics) {
  TextRows rows = {{"value", "positions", "share"}};
  for (const Json& record : recordsBy(statistics, Grouping::value)) {
    const double share = record["positions"].get<double>() / statistics.all().total();
    rows.push_back(
        {record["value"], grouped(record["positions"]), fmt::format("{:.1f}%", 100 * share)});
  }
  return alignColumns(rows, "lr");
}

/// By phase or by sector, with a total.
std::string tallyTable(const Statistics& statistics, Grouping by) {
  TextRows rows = {{groupingNames.at(static_cast<std::size_t>(by)), "positions", "wins", "draws",
                    "losses", "longest win", "longest loss"}};
  Json records = recordsBy(statistics, by);
  records.push_back(withTally({{"phase", "total"}}, statistics.all()));
  const auto length = [](const Json& plies) { return plies.is_null() ? "-" : pliesText(plies); };
  for (const Json& record : records) {
    std::string name = record.contains("phase") ? cellOf(record["phase"])
                                                : statistics.sectors[rows.size() - 1].first.name();
    if (name == "moving" && statistics.rules.moving == Moving::none) name = "all placed";
    const auto [wins, draws, losses] =
        std::array<std::uint64_t, 3>{record["wins"], record["draws"], record["losses"]};
    rows.push_back({name, grouped(wins + draws + losses), grouped(wins), grouped(draws),
                    grouped(losses), length(record["longest_win"]),
                    length(record["longest_loss"])});
  }
  return alignColumns(rows, "lr");
}

std::string histogram(const Tally& tally) {
  Json records = depthRecords(tally);
  if (tally.count(Outcome::draw) > 0) records.erase(records.size() - 1);
  if (records.empty()) return "No position is won or lost.\n";
  const std::vector counts =
      mapped(records, [](const Json& its) -> std::uint64_t { return its["positions"]; });
  const std::uint64_t most = std::ranges::max(counts);
  TextRows rows = {{"plies", "value", "positions"}};
  for (auto count = counts.begin(); const Json& record : records) {
    // Rounded up, so that every depth that occurs has a bar.
    const std::string bar((*count * barWidth + most - 1) / most, '#');
    rows.push_back({cellOf(record["plies"]), record["value"], grouped(*count++), bar});
  }
  return alignColumns(rows, "rlrl");
}

Json shapeJson(const Board& board, const GraphShape& shape) {
  const auto example = [&](const Example& found) {
    Json json = positionJson(board, found.position);
    json["after"] = namesOf(board, found.after);
    return json;
  };
  Json json = {{"positions", shape.positions},
               {"classes", shape.classes},
               {"finished", shape.finished},
               {"moves", shape.moves}};
  json["components"] = {{"count", shape.components.count},
                        {"with_cycles", shape.components.cyclic},
                        {"largest", shape.components.largest}};
  json["drawn_core"] = {{"positions", shape.drawn.cyclicPositions},
                        {"components", shape.drawn.cyclic},
                        {"in_perfect_play", shape.coreInPerfectPlay}};
  json["shortest_cycle"] = nullptr;
  if (const auto& cycle = shape.shortestCycle) {
    json["shortest_cycle"] = {{"plies", cycle->moves.size()},
                              {"moves", namesOf(board, cycle->moves)},
                              {"from", example(cycle->start)}};
  }
  Json& wins = json["deepest_wins"] = Json::array();
  for (const DeepWin& win : shape.deepestWins) {
    wins.push_back(
        {{"plies", win.plies}, {"positions", win.positions}, {"example", example(win.example)}});
  }
  json["covers"] = "reachable";
  return json;
}

Json longestWinJson(const Statistics& statistics, const Style& style) {
  if (!statistics.longestWin) return nullptr;
  return {{"plies", orNull(statistics.all().longest(Outcome::win))},
          {"example", positionJson(statistics.rules.board, *statistics.longestWin)},
          {"command", longestWinCommand(statistics, *statistics.longestWin, style)}};
}

std::string statisticsJson(const Statistics& statistics, std::optional<Grouping> by,
                           const Style& style) {
  Json json = citationJson(statistics.rules);
  json["covers"] = coverageName(statistics.coverage);
  json["start"] = valueJson(statistics.start);
  json["positions"] = statistics.all().total();
  if (const auto& farthest = statistics.farthest) {
    json["farthest"] = farthest->plies;
    if (farthest->mayBeFarther) json["may_be_farther"] = true;
    json["farthest_example"] = positionJson(statistics.rules.board, farthest->position);
  }
  json.update(spoiltJson(statistics));
  for (std::size_t index = 0; index < groupingNames.size(); ++index) {
    const auto each = static_cast<Grouping>(index);
    if (by.value_or(each) == each)
      json["by_" + std::string(groupingNames[index])] = recordsBy(statistics, each);
  }
  if (!by) {
    json["graph"] =
        statistics.shape ? shapeJson(statistics.rules.board, *statistics.shape) : Json();
    json["longest_win"] = longestWinJson(statistics, style);
  }
  return jsonText(json) + "\n";
}

}  // namespace

std::string countedText(const Statistics& statistics) {
  constexpr std::array nouns = {"reachable positions, finished ones included",
                                "reachable positions up to symmetry, finished ones included",
                                "arrangements of the men, whether play reaches them or not"};
  return fmt::format("{} {}.", grouped(statistics.all().total()),
                     nouns.at(static_cast<std::size_t>(statistics.coverage)));
}

std::string spoiltText(const Statistics& statistics, const Style& style) {
  const auto& spoilt = statistics.spoilt;
  if (!spoilt && statistics.farthest && !isListable(statistics.rules))
    return "the wins that the limit spoils are counted only among all the arrangements";
  if (!spoilt) {
    return "the number that the limit spoils is not known, since " +
           doubtAdvice(Doubt::limitTables, statistics.rules, style);
  }
  if (statistics.isUnspoilt()) return "the move limit spoils none of the wins";
  return fmt::format("with the clock at 0, the move limit makes draws of {} and {}",
                     counted(spoilt->wins, "win", "wins"),
                     counted(spoilt->losses, "loss", "losses"));
}

Json spoiltJson(const Statistics& statistics) {
  if (!statistics.rules.hasLimit()) return Json::object();
  const auto& spoilt = statistics.spoilt;
  return {{"spoilt_wins", spoilt ? Json(spoilt->wins) : Json()},
          {"spoilt_losses", spoilt ? Json(spoilt->losses) : Json()}};
}

std::string render(const Statistics& statistics, std::optional<Grouping> by, const Style& style) {
  if (style.format == Format::json) return statisticsJson(statistics, by, style);
  if (style.format == Format::csv)
    return tableIn(style.format, rowsOf(recordsBy(statistics, by.value_or(Grouping::depth))));
  const Tally all = statistics.all();
  const std::string top = heading(statistics, style) + "\n";
  if (by == Grouping::value) return top + valueTable(statistics);
  if (by == Grouping::depth) return top + histogram(all);
  if (by == Grouping::phase) return top + tallyTable(statistics, Grouping::phase);
  if (by == Grouping::endgame) return top + endgameText(EndgameGrid(statistics));
  if (by == Grouping::sector)
    return top + tallyTable(statistics, Grouping::sector) +
           "\nA sector is the men on the board, then the men in hand, the side to move first.\n";
  const std::string counts =
      top + tallyTable(statistics, Grouping::phase) + "\n" + histogram(all) + "\n";
  if (!statistics.shape) {
    return counts + "The game is too large to list, so its components and cycles are left out.\n" +
           examplesText(statistics, style) + longestWinText(statistics, style);
  }
  const std::string label =
      statistics.coverage == Coverage::reachable
          ? ""
          : "What follows counts the reachable positions, with no symmetry removed.\n";
  return counts + label + shapeText(statistics.rules.board, *statistics.shape) +
         longestWinText(statistics, style);
}

}  // namespace morris
