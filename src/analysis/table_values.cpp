#include "analysis/table_values.h"

#include <algorithm>

#include "base/text.h"

namespace morris {

TableValues::TableValues(Rules rules, OpenDatabase open, std::shared_ptr<Memory> memory)
    : rules_(std::move(rules)),
      isListable_(morris::isListable(rules_)),
      open_(std::move(open)),
      memory_(std::move(memory)) {}

TableValues::TableValues(const Database& database)
    : TableValues(database.rules(), [database](const Rules& /*own*/) { return database; }) {}

void TableValues::open() const {
  if (!usesGraph()) database();
}

const Database& TableValues::database() const {
  return database_.get([&] { return open_(rules_); });
}

const GameGraph& TableValues::graph() const {
  return (hasMemory() ? memory_->graph : ownGraph_).get([&] { return GameGraph(rules_); });
}

Value TableValues::value(const Position& position) const {
  if (!hasMemory()) return database().probe(position);
  if (const auto node = usesGraph() ? graph().find(position) : std::nullopt)
    return graph().value(*node);
  const Position key = position.canonical(rules_.board);
  const std::scoped_lock lock(memory_->probing);
  if (!memory_->probes.contains(key)) memory_->probes.emplace(key, database().probe(key));
  return memory_->probes.at(key);
}

Value TableValues::value(const Position& position, Move move, ValueRange range) const {
  if (!usesGraph() && (!hasMemory() || range != allValues))
    return database().probe(position, move, range);
  return range.nearest(valueOfMove(rules_.tableLimit, move, value(play(position, move))));
}

std::vector<Value> TableValues::values(const Position& position, std::span<const Move> moves,
                                       ValueRange range) const {
  if (!hasMemory()) return database().probe(position, moves, range);
  return mapped(moves, [&](Move move) { return value(position, move, range); });
}

}  // namespace morris
