#include "values/table_values.h"

#include "base/text.h"

namespace morris {

template <class V>
TablesOf<V>::TablesOf(Rules rules, OpenTables open, std::shared_ptr<Memory> memory)
    : set_(std::move(rules), V::kind), open_(std::move(open)), memory_(std::move(memory)) {}

template <class V>
TablesOf<V>::TablesOf(const DatabaseOf<V>& database) : TablesOf(database.rules(), nullptr) {
  database_.get([&] { return database; });
}

template <class V>
void TablesOf<V>::open() const {
  if (!usesGraph()) database();
}

template <class V>
const DatabaseOf<V>& TablesOf<V>::database() const {
  return database_.get([&] { return DatabaseOf<V>(rules(), open_(set_)); });
}

template <class V>
auto TablesOf<V>::listing() const -> const Listing& {
  return (hasMemory() ? memory_->listing : ownListing_).get([&] {
    Listing made = {GameGraph(rules())};
    made.values = made.graph.template allValues<V>(rules());
    return made;
  });
}

template <class V>
V TablesOf<V>::value(const Position& position) const {
  if (!hasMemory()) return database().probe(position);
  if (const auto node = usesGraph() ? graph().find(position) : std::nullopt)
    return listing().values[*node];
  const Position key = position.canonical(rules().board);
  const std::scoped_lock lock(memory_->probing);
  if (!memory_->probes.contains(key)) memory_->probes.emplace(key, database().probe(key));
  return memory_->probes.at(key);
}

template <class V>
V TablesOf<V>::value(const Position& position, Move move, RangeOf<V> range) const {
  if (!usesGraph() && (!hasMemory() || range != RangeOf<V>()))
    return database().probe(position, move, range);
  return range.nearest(valueOfMove(rules(), position, move, value(play(rules(), position, move))));
}

template <class V>
std::vector<V> TablesOf<V>::values(const Position& position, std::span<const Move> moves,
                                   RangeOf<V> range) const {
  if (!hasMemory()) return database().probe(position, moves, range);
  return mapped(moves, [&](Move move) { return value(position, move, range); });
}

template class TablesOf<Value>;
template class TablesOf<Stretch>;

}  // namespace morris
