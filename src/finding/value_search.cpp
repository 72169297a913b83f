#include "finding/value_search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "base/text.h"
#include "finding/probing_order.h"
#include "game/bans.h"
#include "game/retraction.h"
#include "game/storage.h"

namespace morris {
namespace {

// In microseconds, as measured on Nine Men's Morris.
constexpr double readingAnEntry = 0.001;
constexpr double orderlyProbe = 0.1;
constexpr double scatteredProbe = 15;
/// What a further ply of search multiplies a probe by.
constexpr double orderlyPly = 4;
constexpr double scatteredPly = 2.5;

constexpr double never = std::numeric_limits<double>::infinity();

/// No table has the position after such a move, so it cannot be taken back.
bool mayStartBan(const Rules& rules, Sector sector) { return !millPairsIn(rules, sector).empty(); }

void removeRepeats(std::vector<Position>& positions) {
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
}

}  // namespace

ValueSearch::ValueSearch(Database database, Threads threads)
    : database_(std::move(database)), rules_(database_.rules()), threads_(threads) {}

ValueSearch::Query ValueSearch::normalised(Query query) const {
  if (!rules_.coloursMatter()) query.toMove = database_.sidesIn(query.sector).front();
  return query;
}

std::optional<ValueSearch::Counts> ValueSearch::countsFor(const Query& query) {
  // Where a line wins, the counts do not have the true values of finished positions.
  const bool mayBeOver = query.range.holds(Value::loss(0)) || query.range.holds(Value::draw());
  if ((mayBeOver && !rules_.captures()) ||
      normalised(query).toMove != database_.sidesIn(query.sector).front()) {
    return std::nullopt;
  }
  const auto [entry, isNew] = counts_.try_emplace(query.sector);
  if (isNew) entry->second = database_.counts(query.sector).byValue();
  return std::map(entry->second.lower_bound(query.range.worst),
                  entry->second.upper_bound(query.range.best));
}

std::vector<ValueSearch::Query> ValueSearch::queriesAfter(const Query& query,
                                                          ValueRange range) const {
  std::vector<Query> queries;
  for (const Sector next : sectorsAfter(rules_, query.sector)) {
    if (!isDecided(rules_, next))
      queries.push_back(normalised({next, opposite(query.toMove), range}));
  }
  return queries;
}

std::uint64_t ValueSearch::countOf(const Query& query) {
  const auto counts = countsFor(query);
  std::uint64_t own = counts ? 0 : arrangements(rules_.board, query.sector);
  for (const auto& [value, positions] : counts.value_or(Counts())) own += positions;
  if (!query.next || mayStartBan(rules_, query.sector)) return own;
  std::uint64_t origins = 0;
  for (const Query& after : queriesAfter(query, *query.next)) {
    // Any of his men came from the hand or from a free point, and took men from others.
    const int free = rules_.board.size() - after.sector.mover - after.sector.waiting;
    origins += countOf(after) * after.sector.waiting * (free + 1) *
               choose(free, query.sector.waiting - after.sector.mover);
  }
  return std::min(own, origins);
}

double ValueSearch::probeCost(Sector sector, bool isScattered) const {
  const int plies = database_.pliesToStored(sector);
  return isScattered ? scatteredProbe * std::pow(scatteredPly, plies)
                     : orderlyProbe * std::pow(orderlyPly, plies);
}

double ValueSearch::costOf(const Query& query) { return planFor(query).cost; }

void ValueSearch::addSuccessor(Plan& plan, const Query& query, const Query& after,
                               double costOfFinding) {
  const auto symmetries = static_cast<double>(rules_.board.symmetries().size());
  const double origins = static_cast<double>(countOf(after)) / symmetries * after.sector.waiting;
  plan.cost += costOfFinding + origins * probeCost(query.sector, true);
  if (countOf(after) > mostFound) plan.cost = never;
  plan.successors.push_back(after);
}

ValueSearch::Plan ValueSearch::planByOwnValue(const Query& query) {
  const Sector sector = query.sector;
  const std::uint64_t count = countOf(query);
  if (count == 0 || count > mostFound) return {.cost = count == 0 ? 0 : never};
  const auto symmetries = static_cast<double>(rules_.board.symmetries().size());
  const double entries = static_cast<double>(arrangements(rules_.board, sector)) / symmetries;
  Plan probing = {.cost = entries * probeCost(sector, false), .probesAll = true};
  const auto counts = countsFor(query);
  if (!counts) return probing;
  Plan reading = {.cost = database_.isStored(sector) ? entries * readingAnEntry : 0};
  // Only a sector whose steps lead back to it may be stored in part. That rougher test stays where
  // taking moves back is cheap, since the plan decides which sample a seed gives.
  const bool isWhole = rules_.hasBans() ? storageOf(rules_, sector) != Storage::part
                                        : sector.after(Action::step) != sector;
  if (database_.isStored(sector) && isWhole) return reading;
  // A draw leads to no rare value. A position that is over is in no table.
  const auto isNearEnd = [](const auto& entry) { return entry.first.plies < 2; };
  if (mayStartBan(rules_, sector) || std::ranges::any_of(*counts, isNearEnd)) return probing;
  const ValueRange present = {counts->begin()->first, counts->rbegin()->first};
  for (const Query& after : queriesAfter(query, present.forNextMover())) {
    // No move leads from a position that its table leaves out to another such.
    addSuccessor(reading, query, after, after.sector == sector ? reading.cost : costOf(after));
  }
  return reading.cost < probing.cost ? reading : probing;
}

const ValueSearch::Plan& ValueSearch::planFor(const Query& query) {
  if (const auto known = plans_.find(query); known != plans_.end()) return known->second;
  Plan plan = planByOwnValue({query.sector, query.toMove, query.range});
  if (query.next && !mayStartBan(rules_, query.sector)) {
    Plan back = {.readsTable = false};
    for (const Query& after : queriesAfter(query, *query.next))
      addSuccessor(back, query, after, costOf(after));
    if (back.cost < plan.cost) plan = back;
  }
  return plans_[query] = plan;
}

std::vector<Position> ValueSearch::gathered(
    std::size_t items, const std::function<std::vector<Position>(std::size_t)>& find) const {
  std::vector<Position> all;
  std::mutex adding;
  threads_.forEach(items, [&](std::size_t item, int /*thread*/) {
    std::vector<Position> found = find(item);
    for (Position& position : found) position = position.canonical(rules_.board);
    const std::scoped_lock lock(adding);
    all.insert(all.end(), found.begin(), found.end());
  });
  removeRepeats(all);
  return all;
}

std::vector<Position> ValueSearch::stored(const Query& query) const {
  if (!database_.isStored(query.sector)) return {};
  return gathered(database_.values(query.sector)->header().blocks, [&](std::size_t block) {
    auto found = database_.storedWithin(query.sector, query.toMove, block, query.range);
    std::erase_if(found, [&](const Position& position) {
      return !rules_.captures() && (!isPossible(rules_, position) || endingOf(rules_, position));
    });
    return found;
  });
}

std::vector<Position> ValueSearch::probed(const Query& query) const {
  const SectorWalk walk(rules_.board, query.sector, sideOfBlocks(database_, query.sector));
  return gathered(walk.groups().size(), [&](std::size_t item) {
    std::vector<Position> found;
    walk.forEachIn(walk.groups()[item], query.toMove, [&](const Position& position) {
      if (isPossible(rules_, position) && database_.isWithin(position, query.range))
        found.push_back(position);
    });
    return found;
  });
}

std::vector<Position> ValueSearch::takenBack(const Query& query,
                                             const std::vector<Position>& after) const {
  const std::vector<Position> origins = gathered(after.size(), [&](std::size_t item) {
    auto found = positionsBefore(rules_, after[item], query.sector);
    std::erase_if(found, [](const Position& position) { return position.hasBan(); });
    for (Position& position : found) position.toMove = query.toMove;
    return found;
  });
  std::vector<std::uint8_t> isWanted(origins.size());
  forEachInProbingOrder(database_, origins, threads_, [&](std::size_t index) {
    isWanted[index] = static_cast<std::uint8_t>(isPossible(rules_, origins[index]) &&
                                                database_.isWithin(origins[index], query.range));
  });
  std::vector<Position> found;
  for (std::size_t index = 0; index < origins.size(); ++index) {
    if (isWanted[index] != 0) found.push_back(origins[index]);
  }
  return found;
}

std::vector<Position> ValueSearch::classes(const Query& query) {
  if (countOf(query) == 0) return {};
  const Plan& plan = planFor(query);
  if (plan.probesAll) return probed(query);
  std::vector<Position> found = plan.readsTable ? stored(query) : std::vector<Position>();
  for (const Query& next : plan.successors) {
    const bool isOwnTable = plan.readsTable && next.sector == query.sector;
    const auto more = takenBack(query, isOwnTable ? stored(next) : classes(next));
    found.insert(found.end(), more.begin(), more.end());
  }
  removeRepeats(found);
  return found;
}

std::vector<Position> ValueSearch::positions(const Query& query) {
  std::vector<Position> all;
  for (const Position& position : classes(query)) {
    std::vector<Position> images =
        mapped(rules_.board.symmetries(),
               [&](const Permutation& symmetry) { return position.image(symmetry); });
    removeRepeats(images);
    all.insert(all.end(), images.begin(), images.end());
  }
  return all;
}

}  // namespace morris
