#include "finding/candidates.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/text.h"
#include "finding/probing_order.h"

namespace morris {

std::uint64_t Candidates::size(const Board& board) const {
  if (list) return list->size();
  return barred ? barred->size() : arrangements(board, sector);
}

std::optional<Position> Candidates::at(const Board& board, std::uint64_t index) const {
  if (!list) {
    const Colour side = toMove.value_or(Colour::white);
    return barred ? barred->at(index, side) : positionAt(board, sector, side, index);
  }
  Position position = (*list)[index];
  position.toMove = toMove.value_or(position.toMove);
  return position;
}

Turns turnsOfRows(const Rules& rules, const TableFilter& filter) {
  if (filter.reach) return turnsInPlay(rules);
  Turns turns = turnsOf(rules);
  for (auto& [sector, sides] : turns) sides = {*sides.begin()};
  return turns;
}

CandidateFinder::CandidateFinder(const Oracle& oracle, TableFilter filter, Threads threads)
    : database_(oracle.tables().database()),
      filter_(std::move(filter)),
      ranges_(filter_.tableRanges(oracle.rules())),
      turns_(turnsOf(oracle.rules())),
      rowTurns_(turnsOfRows(oracle.rules(), filter_)),
      threads_(threads),
      search_(database_, threads) {}

bool CandidateFinder::hasWantedValue(const Position& position, const Database& database) const {
  return !filter_.limitsValues() || std::ranges::any_of(ranges_, [&](const TableRange& range) {
    return database.isWithin(position, range.own);
  });
}

bool CandidateFinder::mayPass(const Position& position, const Database& database) const {
  if (!hasWantedValue(position, database)) return false;
  if (filter_.reach && !filter_.reach->contains(position)) return false;
  return !filter_.zugzwang || (canBeTurned(turns_, Sector::of(position), position.toMove) &&
                               isPossible(database.rules(), turned(position)) &&
                               database.isWithin(turned(position), allLosses));
}

bool CandidateFinder::mayHaveRows(Sector sector) const {
  if (!filter_.admits(sector)) return false;
  if (isDecided(database_.rules(), sector))
    return filter_.admits(Value::loss(0)) && !filter_.zugzwang;
  return !filter_.zugzwang || canBeTurned(turns_, sector, database_.sidesIn(sector).front());
}

std::vector<ValueSearch::Query> CandidateFinder::queriesFor(Sector sector) {
  const Colour toMove = database_.sidesIn(sector).front();
  auto queries = mapped(ranges_, [&](const TableRange& range) {
    return ValueSearch::Query{sector, toMove, range.own, range.next};
  });
  if (filter_.zugzwang && !queries.empty()) {
    const ValueSearch::Query other = {sector.after(Action::step), opposite(toMove), allLosses};
    if (search_.countOf(other) < search_.countOf(queries.front())) return {other};
  }
  return queries;
}

std::uint64_t CandidateFinder::mostArrangementsIn(Sector sector) {
  if (!mayHaveRows(sector)) return 0;
  const std::uint64_t all = arrangements(database_.rules().board, sector);
  if (isDecided(database_.rules(), sector)) return all;
  std::uint64_t sum = 0;
  for (const ValueSearch::Query& query : queriesFor(sector)) sum += search_.countOf(query);
  return std::min(sum, all);
}

std::uint64_t CandidateFinder::mostBarredIn(Sector sector) const {
  if (!filter_.reach || !mayHaveRows(sector)) return 0;
  const std::uint64_t all = BarredRanking(database_.rules(), sector).size();
  if (all == 0) return 0;
  std::uint64_t sum = 0;
  for (const TableRange& range : ranges_)
    sum += filter_.reach->mostWithin(sector, range.own).value_or(all);
  return std::min(sum, all);
}

std::uint64_t CandidateFinder::mostIn(Sector sector) {
  return mostArrangementsIn(sector) + mostBarredIn(sector);
}

std::uint64_t CandidateFinder::mostInAll() {
  std::uint64_t sum = 0;
  for (const auto& [sector, sides] : rowTurns_) sum += mostIn(sector) * sides.size();
  return sum;
}

std::array<Candidates, 2> CandidateFinder::in(Sector sector, double share, bool isScattered,
                                              std::uint64_t& room) {
  const auto takingRoom = [&](Candidates found) {
    if (found.list) room -= found.list->size();
    return found;
  };
  share = std::min(share, 1.0);
  return {takingRoom(arrangementsIn(sector, share, isScattered, room)),
          takingRoom(barredIn(sector, share, isScattered, room))};
}

Candidates CandidateFinder::arrangementsIn(Sector sector, double share, bool isScattered,
                                           std::uint64_t room) {
  Candidates all = {.sector = sector};
  const std::uint64_t most = mostArrangementsIn(sector);
  if (most == 0) return {.list = std::vector<Position>()};
  if (isDecided(database_.rules(), sector) || !filter_.limitsValues() || most > room) return all;
  const std::vector<ValueSearch::Query> queries = queriesFor(sector);
  double listing = 0;
  for (const ValueSearch::Query& query : queries) listing += search_.costOf(query);
  const double tries = share * static_cast<double>(all.size(database_.rules().board));
  if (listing > tries * search_.probeCost(sector, isScattered)) return all;
  std::vector<Position> list;
  for (const ValueSearch::Query& query : queries) {
    for (const Position& position : search_.positions(query)) {
      list.push_back(query.toMove == database_.sidesIn(sector).front() ? position
                                                                       : turned(position));
    }
  }
  std::ranges::sort(list, {}, [](const Position& position) {
    return std::pair(position.waiting, position.mover);
  });
  return {.list = std::move(list)};
}

Candidates CandidateFinder::barredIn(Sector sector, double share, bool isScattered,
                                     std::uint64_t room) const {
  const Rules& rules = database_.rules();
  const std::uint64_t most = mostBarredIn(sector);
  if (most == 0) return {.list = std::vector<Position>()};
  const BarredRanking ranking(rules, sector);
  const auto symmetries = static_cast<double>(rules.board.symmetries().size());
  const bool isListed = !isDecided(rules, sector) && filter_.limitsValues() && most <= room &&
                        search_.probeCost(sector, false) / symmetries <
                            share * search_.probeCost(sector, isScattered);
  return isListed ? Candidates{.list = listBarred(sector, ranking)} : Candidates{.barred = ranking};
}

std::vector<Position> CandidateFinder::listBarred(Sector sector,
                                                  const BarredRanking& ranking) const {
  const Colour toMove = database_.sidesIn(sector).front();
  const auto isReached = [&](Position position) {
    return std::ranges::any_of(sidesIn(sector), [&](Colour side) {
      position.toMove = side;
      return filter_.reach->contains(position);
    });
  };
  std::map<std::uint64_t, Position> byRank;
  std::mutex adding;
  const auto addImages = [&](const Position& position) {
    for (const Permutation& symmetry : database_.rules().board.symmetries()) {
      const Position image = position.image(symmetry);
      if (!isReached(image)) continue;
      const std::scoped_lock lock(adding);
      byRank.emplace(ranking.rankOf(image), image);
    }
  };
  const std::vector<BarredRanking::Run> runs = ranking.runsUpToSymmetry();
  threads_.forEach(runs.size(), [&](std::size_t item, int /*thread*/) {
    for (std::uint64_t rank = runs[item].first; rank < runs[item].end; ++rank) {
      const std::optional<Position> position = ranking.at(rank, toMove);
      if (position && hasWantedValue(*position, database_)) addImages(*position);
    }
  });
  return mapped(byRank, [](const auto& entry) { return entry.second; });
}

}  // namespace morris
