#include "finding/drills.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "game/names.h"

namespace morris {
namespace {

constexpr int leastEndgamePlies = 7;
constexpr int mostEndgamePlies = 61;
/// An endgame is offered if at least one arrangement in so many is such a win.
constexpr std::uint64_t rarest = 5000;

void addPuzzles(std::vector<Drill>& drills, std::optional<Grade> grade) {
  const std::string name(grade ? gradeName(*grade) : "");
  for (const Outcome goal : {Outcome::win, Outcome::draw}) {
    drills.push_back({.id = fmt::format("{}{}{}", outcomeName(goal), grade ? "-" : "", name),
                      .title = fmt::format("{}: find the {}", grade ? capitalised(name) : "Mixed",
                                           goal == Outcome::win ? "win" : "defence"),
                      .filter = {.outcome = goal, .puzzle = true, .grade = grade}});
  }
}

void addEndgames(std::vector<Drill>& drills, const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const Database& database = oracle.tables().database();
  TableFilter filter = {.outcome = Outcome::win, .leastPlies = leastEndgamePlies};
  std::vector<Sector> sectors = database.sectors();
  std::ranges::sort(sectors, {}, [](Sector sector) { return sector.after(Action::step); });
  for (const Sector sector : sectors) {
    if (sector.isPlacing() || sector.mover < sector.waiting) continue;
    filter.mostPlies = std::min(mostEndgamePlies, pliesWithinLimit(rules, sector, 0));
    std::uint64_t wins = 0;
    for (const Tally tally = database.counts(sector);
         const auto& [value, positions] : tally.byValue()) {
      if (filter.admits(value)) wins += positions;
    }
    if (wins * rarest < arrangements(rules.board, sector)) continue;
    filter.sectors = {sector};
    drills.push_back(
        {.id = fmt::format("{},{}", sector.mover, sector.waiting),
         .title = fmt::format("Endgame: win with {} men against {}", sector.mover, sector.waiting),
         .filter = filter});
  }
}

}  // namespace

std::vector<Drill> drillsOf(const Oracle& oracle) {
  std::vector<Drill> drills;
  for (const Grade grade : allGrades) addPuzzles(drills, grade);
  addPuzzles(drills, std::nullopt);
  if (oracle.rules().captures()) addEndgames(drills, oracle);
  return drills;
}

std::vector<Drill> drillsWithRows(const Oracle& oracle) {
  std::vector<Drill> drills = drillsOf(oracle);
  // A search that finds nothing is the longest, and one of any grade can spare the other three.
  for (const Drill& mixed : drillsOf(oracle)) {
    if (!mixed.filter.puzzle || mixed.filter.grade) continue;
    const bool hasAny = !rowsOf(oracle, mixed, 1).empty();
    std::erase_if(drills, [&](const Drill& drill) {
      return drill.filter.puzzle && drill.filter.outcome == mixed.filter.outcome &&
             (!hasAny || (drill.filter.grade && rowsOf(oracle, drill, 1).empty()));
    });
  }
  return drills;
}

std::vector<TableRow> rowsOf(const Oracle& oracle, const Drill& drill, std::uint64_t count,
                             std::uint32_t seed) {
  using Order = TableSelection::Order;
  // Where only reachable positions are listed, all of them look like play.
  const bool isFromPlay = drill.filter.puzzle && coverageOf(oracle.rules()) != Coverage::reachable;
  PositionTable table(oracle, drill.filter,
                      {.order = isFromPlay ? Order::play : Order::random,
                       .limit = count,
                       .seed = seed,
                       .withBest = false});
  table.threads = oracle.threads;
  table.onDoubt = [](Doubt /*passedOver*/) {};
  std::vector<TableRow> rows;
  table.forEachRow([&](const TableRow& row) { rows.push_back(row); });
  return rows.empty() && seed != 0 ? rowsOf(oracle, drill, count) : rows;
}

}  // namespace morris
