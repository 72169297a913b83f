#include "surveys/statistics.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/threads.h"
#include "game/names.h"
#include "game/sector_walk.h"
#include "solve/graph_tables.h"

namespace morris {
namespace {

constexpr std::uint64_t maxProbes = 500'000'000;

template <class V>
using Tallies = std::vector<std::pair<Sector, TallyOf<V>>>;

// The mover's men are held, so that the database reads each of its blocks once.
template <class V>
TallyOf<V> probedTally(const DatabaseOf<V>& database, Sector sector) {
  const Colour side = database.sidesIn(sector).front();
  const SectorWalk walk(database.rules().board, sector, Side::mover);
  std::vector<TallyOf<V>> parts(Threads::count());
  Threads().forEach(walk.groups().size(), [&](std::size_t item, int thread) {
    const SectorWalk::Group& group = walk.groups()[item];
    if (!isPossible(database.rules(), sector.position(group.men, 0, side))) return;
    walk.forEachIn(group, side, [&](const Position& position) {
      parts[thread].add(database.probe(position), group.images);
    });
  });
  TallyOf<V> tally;
  for (const TallyOf<V>& part : parts) tally.add(part);
  return tally;
}

template <class V>
Tallies<V> inOrderOfSectors(const Rules& rules, std::map<Sector, TallyOf<V>> bySector) {
  Tallies<V> tallies;
  for (const Sector sector : sectorsOf(rules)) {
    if (auto entry = bySector.extract(sector)) tallies.emplace_back(sector, entry.mapped());
  }
  // A capture that ends the game leads outside its sectors.
  tallies.insert(tallies.end(), bySector.begin(), bySector.end());
  return tallies;
}

template <class V>
Tallies<V> talliesOf(const TablesOf<V>& tables, Coverage coverage) {
  const Rules& rules = tables.rules();
  if (coverage == Coverage::arrangements) {
    const DatabaseOf<V>& database = tables.database();
    return mapped(database.sectors(), [&](Sector sector) {
      return std::pair(sector,
                       rules.captures() ? database.counts(sector) : probedTally(database, sector));
    });
  }
  const auto& [graph, values] = tables.listing();
  std::map<Sector, TallyOf<V>> bySector;
  for (const GameGraph::Node node : listNodes(rules.board, graph, coverage == Coverage::classes))
    bySector[Sector::of(graph.position(node))].add(values[node]);
  return inOrderOfSectors(rules, std::move(bySector));
}

template <class V>
void requireAgreement(const TablesOf<V>& tables) {
  const auto& [graph, values] = tables.listing();
  const DatabaseOf<V>& database = tables.database();
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const V stored = database.probe(graph.position(node));
    if (stored == values[node]) continue;
    throw WrongValue(fmt::format(
        "the two solvers differ on {} after the moves '{}': the graph gives a {}, and the database "
        "in {} a {}",
        printable(tables.set().label()), moveNames(tables.rules().board, graph.movesTo(node)),
        valueText(values[node]), printable(database.source()->place()), valueText(stored)));
  }
}

/// `kept` has the same sectors, with the wins and losses that the move limit leaves.
template <class V>
Spoilt spoiltOf(const Tallies<Value>& all, const Tallies<V>& kept) {
  Spoilt spoilt;
  for (auto other = kept.begin(); const auto& [sector, tally] : all) {
    const TallyOf<V>& left = other++->second;
    spoilt.wins += tally.count(Outcome::win) - left.count(Outcome::win);
    spoilt.losses += tally.count(Outcome::loss) - left.count(Outcome::loss);
    if (tally.count(Outcome::win) > left.count(Outcome::win))
      spoilt.sectorsWithWins.push_back(sector);
  }
  return spoilt;
}

}  // namespace

Tally Statistics::all() const {
  Tally sum = phase(true);
  sum.add(phase(false));
  return sum;
}

Tally Statistics::phase(bool placing) const {
  Tally sum;
  for (const auto& [sector, tally] : sectors) {
    if (sector.isPlacing() == placing) sum.add(tally);
  }
  return sum;
}

bool canCount(const Rules& rules) { return rules.captures() || positionBound(rules) <= maxProbes; }

Statistics statisticsOf(const TableValues& tables, std::optional<Coverage> wanted, bool withShape) {
  const Coverage coverage = wanted.value_or(coverageOf(tables.rules()));
  const Position start = Position::start(tables.rules());
  Statistics result{
      .rules = tables.rules(),
      .coverage = coverage,
      .start = coverage == Coverage::arrangements ? tables.value(start) : tables.graph().value(0),
      .sectors = talliesOf(tables, coverage)};
  if (withShape && tables.isListable()) result.shape = shapeOf(result.rules.board, tables.graph());
  if (coverage != Coverage::arrangements) {
    const GameGraph::Node last = tables.graph().size() - 1;
    result.farthest = {tables.graph().position(last),
                       static_cast<int>(tables.graph().movesTo(last).size())};
  }
  return result;
}

Statistics statisticsOf(const TableValues& tables, Coverage coverage, const ReachCounts& counts) {
  const Rules& rules = tables.rules();
  return {.rules = rules,
          .coverage = coverage,
          .start = tables.value(Position::start(rules)),
          .sectors = inOrderOfSectors(
              rules, coverage == Coverage::classes ? counts.classes : counts.positions),
          .longestWin = counts.longestWin,
          .farthest = counts.farthest};
}

void countSpoilt(const Oracle& oracle, Statistics& statistics) {
  const Rules& rules = oracle.rules();
  if (!rules.hasLimit() || statistics.sectors.empty()) return;
  Tallies<Value> kept = statistics.sectors;
  bool areAllKept = true;
  for (auto& [sector, tally] : kept) {
    const int most = pliesWithinLimit(rules, sector, 0);
    for (const Tally all = std::exchange(tally, {});
         const auto& [value, positions] : all.byValue()) {
      if (value.plies <= most) tally.add(value, positions);
      areAllKept = areAllKept && value.plies <= most;
    }
  }
  if (areAllKept || !needsLimitTables(rules)) {
    statistics.spoilt = spoiltOf(statistics.sectors, kept);
    return;
  }
  if (statistics.coverage != Coverage::arrangements && !oracle.isListable()) return;
  if (const TableStretches* stretches = oracle.stretches())
    statistics.spoilt = spoiltOf(statistics.sectors, talliesOf(*stretches, statistics.coverage));
}

Statistics summarise(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const Database& database = oracle.tables().database();
  const auto isStored = [&](Sector sector) { return database.isStored(sector); };
  Statistics result{.rules = rules};
  if (oracle.isListable()) {
    requireAgreement(oracle.tables());
    if (const TableStretches* stretches = oracle.stretches()) requireAgreement(*stretches);
    result.coverage = Coverage::reachable;
    result.sectors = talliesOf(oracle.tables(), result.coverage);
  } else if (rules.captures() ||
             (canCount(rules) && std::ranges::all_of(database.sectors(), isStored))) {
    result.sectors = talliesOf(oracle.tables(), result.coverage);
  }
  countSpoilt(oracle, result);
  const Inquiry start = oracle.ask(Position::start(rules));
  result.start = start.value();
  result.openings = start.moves();
  return result;
}

SolveCost costWithSummary(const TableSet& tables, const SolveOptions& options) {
  SolveCost cost = estimateSolve(tables, options);
  if (!isListable(tables.rules)) return cost;
  const SolveCost graph = graphCost(tables.rules);
  cost.memory += graph.memory;
  cost.likelySeconds += graph.likelySeconds;
  return cost;
}

void requireEnoughMemory(const TableSet& tables, std::uint64_t memory, std::string_view setting) {
  const std::uint64_t least = costWithSummary(tables, {.memory = 0}).memory;
  if (least <= memory) return;
  throw InputError(fmt::format("solving {} needs up to {} of memory, and {} allows {}",
                               printable(tables.rules.label()), byteSize(least), setting,
                               byteSize(memory)));
}

}  // namespace morris
