#include "analysis/position_table.h"

#include <algorithm>

#include "analysis/statistics.h"

namespace morris {

bool TableFilter::admits(Sector sector) const {
  return sectors.empty() || std::ranges::count(sectors, sector) > 0;
}

bool TableFilter::admits(Value value) const {
  if (outcome && value.outcome != *outcome) return false;
  if (value.isDraw()) return !leastPlies && !mostPlies;
  return value.plies >= leastPlies.value_or(0) && value.plies <= mostPlies.value_or(value.plies);
}

std::vector<Move> TableRow::best() const {
  std::vector<Move> result;
  for (const ValuedMove& each : moves) {
    if (each.value == value) result.push_back(each.move);
  }
  return result;
}

PositionTable::PositionTable(Database database, TableFilter filter)
    : database_(std::move(database)), filter_(std::move(filter)) {
  if (coversReachable(rules())) {
    const GameGraph graph(rules());
    for (const GameGraph::Node node : listNodes(rules().board, graph, filter_.fold)) {
      reachable_.push_back(graph.position(node));
      reachableIds_[keyOf(graph.position(node))] = node;
    }
    return;
  }
  std::uint64_t id = 0;
  for (const Sector sector : database_.sectors()) {
    firstIds_.push_back(id);
    id += arrangements(rules().board, sector);
  }
}

Position PositionTable::keyOf(const Position& position) const {
  return filter_.fold ? position.canonical(rules().board) : position;
}

std::optional<std::uint64_t> PositionTable::idOf(const Position& position) const {
  const Position key = keyOf(position);
  if (!reachable_.empty()) return reachableIds_.at(key);
  const std::vector<Sector>& sectors = database_.sectors();
  const auto sector = std::ranges::find(sectors, Sector::of(key));
  if (sector == sectors.end()) return std::nullopt;
  const PointSet points = rules().board.points();
  const PointSet free = points & ~key.waiting;
  return firstIds_[sector - sectors.begin()] +
         rankAmong(key.waiting, points) * choose(sizeOf(free), sector->mover) +
         rankAmong(key.mover, free);
}

/// The stored counts spare a search for rare values most of the sectors.
bool PositionTable::mayHoldRows(Sector sector) const {
  if (!filter_.admits(sector)) return false;
  if (!rules().captures()) return true;
  return std::ranges::any_of(storedTally(database_, sector).byValue(),
                             [&](const auto& entry) { return filter_.admits(entry.first); });
}

// The value is taken from the moves, which lie together in the database while the positions do not.
void PositionTable::fill(TableRow& row, const Position& position) const {
  row.position = position;
  row.moves.clear();
  for (const Move move : legalMoves(rules(), position)) {
    row.moves.push_back({.move = move, .value = database_.probe(position, move)});
  }
  row.value = row.moves.empty()
                  ? database_.probe(position)
                  : std::ranges::max(row.moves, {}, &TableRow::ValuedMove::value).value;
}

void PositionTable::forEachRow(const std::function<void(const TableRow&)>& visit) const {
  TableRow row;
  const auto offer = [&](const Position& position) {
    fill(row, position);
    if (filter_.admits(row.value)) visit(row);
  };
  for (const Position& position : reachable_) {
    if (filter_.admits(Sector::of(position))) offer(position);
  }
  if (!reachable_.empty()) return;
  for (const Sector sector : database_.sectors()) {
    if (!mayHoldRows(sector)) continue;
    forEachPosition(rules().board, sector, [&](const Position& position) {
      if (isPossible(rules(), position) && keyOf(position) == position) offer(position);
    });
  }
}

}  // namespace morris
