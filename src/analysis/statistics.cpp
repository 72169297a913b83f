#include "analysis/statistics.h"

#include <fmt/format.h>
#include <tbb/combinable.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "solve/graph/graph_tables.h"
#include "solve/sector/threads.h"

namespace morris {
namespace {

constexpr std::uint64_t maxProbes = 500'000'000;

// The mover's men change last, so that the database reads each of its blocks once.
Tally probedTally(const Database& database, Sector sector) {
  const Rules& rules = database.rules();
  const Colour side = database.sidesIn(sector).front();
  std::map<PointSet, std::uint64_t> imagesOfMover;
  forEachSubset(rules.board.points(), sector.mover, [&](PointSet mover) {
    const Position alone = sector.position(mover, 0, side);
    if (isPossible(rules, alone)) ++imagesOfMover[alone.canonical(rules.board).mover];
  });
  tbb::combinable<Tally> parts;
  const auto entries = mapped(imagesOfMover, std::identity());
  Threads().forEach(entries.size(), [&](std::size_t item, int /*thread*/) {
    const auto& entry = entries[item];
    Tally& part = parts.local();
    forEachSubset(rules.board.points() & ~entry.first, sector.waiting, [&](PointSet waiting) {
      part.add(database.probe(sector.position(entry.first, waiting, side)), entry.second);
    });
  });
  Tally tally;
  parts.combine_each([&](const Tally& part) { tally.add(part); });
  return tally;
}

void countReachable(Statistics& result, const GameGraph& graph, bool fold) {
  result.start = graph.value(0);
  std::map<Sector, Tally> tallies;
  for (const GameGraph::Node node : listNodes(result.rules.board, graph, fold)) {
    tallies[Sector::of(graph.position(node))].add(graph.value(node));
  }
  for (const Sector sector : sectorsOf(result.rules)) {
    if (auto entry = tallies.extract(sector)) result.sectors.emplace_back(sector, entry.mapped());
  }
  // A capture that ends the game leads outside its sectors.
  result.sectors.insert(result.sectors.end(), tallies.begin(), tallies.end());
}

void countArrangements(Statistics& result, const Database& database) {
  result.start = database.probe(Position::start(result.rules));
  for (const Sector sector : database.sectors()) {
    result.sectors.emplace_back(
        sector, (result.rules.captures() ? storedTally : probedTally)(database, sector));
  }
}

Statistics countsOf(const TableValues& tables, Coverage coverage) {
  Statistics result{.rules = tables.rules(), .coverage = coverage};
  if (coverage == Coverage::arrangements) {
    countArrangements(result, tables.database());
  } else {
    countReachable(result, tables.graph(), coverage == Coverage::classes);
  }
  return result;
}

void requireAgreement(const TableValues& tables) {
  const GameGraph& graph = tables.graph();
  const Database& database = tables.database();
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const Value stored = database.probe(graph.position(node));
    if (stored == graph.value(node)) continue;
    throw WrongValue(fmt::format(
        "the two solvers differ on {} after the moves '{}': the graph gives a {}, and the database "
        "in {} a {}",
        printable(database.rules().label()), moveNames(database.rules().board, graph.movesTo(node)),
        valueText(graph.value(node)), printable(database.folder().string()), valueText(stored)));
  }
}

}  // namespace

void Tally::add(Value value, std::uint64_t positions) {
  if (positions > 0) counts_[value] += positions;
}

void Tally::add(const Tally& other) {
  for (const auto& [value, positions] : other.counts_) add(value, positions);
}

std::uint64_t Tally::count(Outcome outcome) const {
  std::uint64_t sum = 0;
  for (const auto& [value, positions] : counts_) sum += value.outcome == outcome ? positions : 0;
  return sum;
}

std::uint64_t Tally::total() const {
  return count(Outcome::win) + count(Outcome::draw) + count(Outcome::loss);
}

std::optional<int> Tally::longest(Outcome outcome) const {
  std::optional<int> plies;
  for (const auto& [value, positions] : counts_) {
    if (value.outcome == outcome) plies = std::max(plies.value_or(0), value.plies);
  }
  return plies;
}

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

Coverage coverageOf(const Rules& rules) {
  return (!rules.captures() || rules.coloursMatter()) && isListable(rules) ? Coverage::reachable
                                                                           : Coverage::arrangements;
}

Tally storedTally(const Database& database, Sector sector) {
  Tally tally;
  for (const auto& [value, positions] : database.counts(sector)) tally.add(value, positions);
  return tally;
}

bool canCount(const Rules& rules) { return rules.captures() || positionBound(rules) <= maxProbes; }

Statistics statisticsOf(const TableValues& tables, bool fold, bool withShape) {
  Statistics result = countsOf(tables, fold ? Coverage::classes : coverageOf(tables.rules()));
  if (withShape && tables.isListable()) result.shape = shapeOf(result.rules.board, tables.graph());
  return result;
}

void countSpoilt(const Oracle& oracle, Statistics& statistics) {
  const Rules& rules = oracle.rules();
  if (!rules.moveLimit || statistics.sectors.empty()) return;
  Statistics kept = statistics;
  bool areAllKept = true;
  for (auto& [sector, tally] : kept.sectors) {
    const int most = pliesWithinLimit(rules, sector, 0, *rules.moveLimit);
    for (const Tally all = std::exchange(tally, {});
         const auto& [value, positions] : all.byValue()) {
      if (value.plies <= most) tally.add(value, positions);
      areAllKept = areAllKept && value.plies <= most;
    }
  }
  if (!areAllKept && needsLimitTables(rules)) {
    const TableValues* stretches = oracle.stretches();
    if (stretches == nullptr) return;
    kept = countsOf(*stretches, statistics.coverage);
  }
  Spoilt& spoilt = statistics.spoilt.emplace();
  for (auto other = kept.sectors.begin(); const auto& [sector, tally] : statistics.sectors) {
    const Tally& left = other++->second;
    spoilt.wins += tally.count(Outcome::win) - left.count(Outcome::win);
    spoilt.losses += tally.count(Outcome::loss) - left.count(Outcome::loss);
    if (tally.count(Outcome::win) > left.count(Outcome::win))
      spoilt.sectorsWithWins.push_back(sector);
  }
}

Statistics summarise(const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const Database& database = oracle.tables().database();
  const auto isStored = [&](Sector sector) { return database.isStored(sector); };
  Statistics result{.rules = rules};
  if (oracle.isListable()) {
    requireAgreement(oracle.tables());
    if (const TableValues* stretches = oracle.stretches()) requireAgreement(*stretches);
    result = countsOf(oracle.tables(), Coverage::reachable);
  } else if (rules.captures() ||
             (canCount(rules) && std::ranges::all_of(database.sectors(), isStored))) {
    result = countsOf(oracle.tables(), Coverage::arrangements);
  }
  countSpoilt(oracle, result);
  const Inquiry start = oracle.ask(Position::start(rules));
  result.start = start.value();
  result.openings = start.moves();
  return result;
}

SolveCost costWithSummary(const Rules& rules, const SolveOptions& options) {
  SolveCost cost = estimateSolve(rules, options);
  if (!isListable(rules)) return cost;
  const SolveCost graph = graphCost(rules);
  cost.memory += graph.memory;
  cost.likelySeconds += graph.likelySeconds;
  return cost;
}

void requireEnoughMemory(const Rules& rules, std::uint64_t memory, std::string_view setting) {
  const std::uint64_t least = costWithSummary(rules, {.memory = 0}).memory;
  if (least <= memory) return;
  throw InputError(fmt::format("solving {} needs up to {} of memory, and {} allows {}",
                               printable(rules.label()), byteSize(least), setting,
                               byteSize(memory)));
}

}  // namespace morris
