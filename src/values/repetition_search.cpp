#include "values/repetition_search.h"

#include <algorithm>
#include <unordered_set>

#include "game/stretch.h"

namespace morris {
namespace {

struct GivenUp {};

template <class V>
std::size_t winnerOf(const Position& position, V value) {
  return static_cast<std::size_t>(value.isWin() ? position.toMove : opposite(position.toMove));
}

}  // namespace

template <class V>
RepetitionSearch<V>::RepetitionSearch(const TablesOf<V>& tables, std::span<const Drawn> drawn,
                                      std::size_t budget, const Threads& threads)
    : tables_(tables), budget_(budget), threads_(threads), distances_(tables.rules()) {
  for (const auto& [position, value] : drawn) {
    drawn_.at(winnerOf(position, value)).push_back({position, value});
    nodeOf(position, value).least = never;
  }
}

template <class V>
std::optional<V> RepetitionSearch<V>::valueOf(const Position& position, V table) {
  if (table.plies < pliesInDanger(position, drawn_.at(winnerOf(position, table)))) return table;
  Node& node = nodeOf(position, table);
  try {
    while (node.least < node.most && !endsWithin(node, node.least)) {
      if (node.least > longestInTable_ && node.least < node.most) drawTheEndless();
    }
  } catch (const GivenUp&) {
    return std::nullopt;
  }
  return node.least == never ? V::draw() : V{table.outcome, node.least};
}

// With fewer plies than this in the table, the position meets none of the drawn ones in best play.
template <class V>
int RepetitionSearch<V>::pliesInDanger(const Position& position,
                                       std::span<const Drawn> drawn) const {
  int plies = never;
  for (const auto& [target, value] : drawn) {
    if (value.plies < plies)
      plies = std::min(plies, value.plies + distances_.leastPlies(position, target));
  }
  return plies;
}

template <class V>
auto RepetitionSearch<V>::nodeOf(const Position& position, V table) -> Node& {
  const auto [place, isNew] = nodes_.try_emplace(position);
  if (isNew) place->second = {.position = position, .table = table, .least = table.plies};
  longestInTable_ = std::max(longestInTable_, table.plies);
  return place->second;
}

template <class V>
void RepetitionSearch<V>::expand(Node& node) {
  threads_.stopIfAsked();
  if (nodes_.size() >= budget_) throw GivenUp();
  // The winner mostly does with his fastest moves, and a search for those alone is far narrower.
  const bool onlyFastest = node.table.isWin() && node.listedUpTo < 0;
  const std::vector<Node*> next =
      node.table.isWin() ? winnersMoves(node, onlyFastest) : losersMoves(node);
  node.next = {std::pmr::polymorphic_allocator<Node*>(&memory_).allocate(next.size()), next.size()};
  std::ranges::copy(next, node.next.begin());
  node.listedUpTo = onlyFastest ? node.table.plies : never;
}

// He has no use for a move that is no faster than a sure one.
template <class V>
auto RepetitionSearch<V>::winnersMoves(Node& node, bool onlyFastest) -> std::vector<Node*> {
  const V tooSlow = onlyFastest ? node.table.justWorse() : V::draw();
  std::vector<std::pair<int, Move>> wins;
  std::vector<Move> unknown;
  for (const Move move : legalMoves(tables_.rules(), node.position)) {
    const auto known = move.isReversible() ? nodes_.find(play(tables_.rules(), node.position, move))
                                           : nodes_.end();
    if (known == nodes_.end()) {
      unknown.push_back(move);
      continue;
    }
    const V value = valueOfMove(tables_.rules(), node.position, move, known->second.table);
    if (value <= tooSlow) continue;
    if (known->second.most < node.table.plies) {
      node.bySureMoves = node.table.plies;
      return {};
    }
    wins.emplace_back(value.plies, move);
  }
  const std::vector<V> values = tables_.values(node.position, unknown, {tooSlow, node.table});
  for (std::size_t index = 0; index < unknown.size(); ++index) {
    if (values[index] > tooSlow) wins.emplace_back(values[index].plies, unknown[index]);
  }
  std::ranges::sort(wins);
  const std::span<const Drawn> drawn = drawn_.at(winnerOf(node.position, node.table));
  const auto sure = std::ranges::find_if(wins, [&](const auto& win) {
    const auto [plies, move] = win;
    return !move.isReversible() ||
           plies <= pliesInDanger(play(tables_.rules(), node.position, move), drawn);
  });
  node.bySureMoves = sure == wins.end() ? never : sure->first;
  std::vector<Node*> next;
  for (const auto& [plies, move] : wins) {
    if (plies < node.bySureMoves)
      next.push_back(&nodeOf(play(tables_.rules(), node.position, move), V::loss(plies - 1)));
  }
  return next;
}

// No move of his lasts longer than the table says, so most show that they are sure without a probe.
template <class V>
auto RepetitionSearch<V>::losersMoves(Node& node) -> std::vector<Node*> {
  const int plies = node.bySureMoves = node.table.plies;
  std::vector<Drawn> near = drawn_.at(winnerOf(node.position, node.table));
  std::erase_if(near,
                [&](const Drawn& one) { return plies < pliesInDanger(node.position, {&one, 1}); });
  std::vector<Node*> next;
  for (const Move move : legalMoves(tables_.rules(), node.position)) {
    if (!move.isReversible()) continue;
    const Position after = play(tables_.rules(), node.position, move);
    const int danger = pliesInDanger(after, near);
    if (plies <= danger) continue;
    const auto known = nodes_.find(after);
    const V table =
        known != nodes_.end()
            ? known->second.table
            : tables_.value(node.position, move, {V::loss(danger), node.table}).forNextMover();
    if (table.plies >= danger) next.push_back(&nodeOf(after, table));
  }
  return next;
}

template <class V>
void RepetitionSearch<V>::learnFromMoves(Node& node) const {
  const int limit = tables_.set().stretchLimit(Sector::of(node.position)).value_or(never);
  const auto later = [&](int plies, int more) {
    return plies <= limit - more ? plies + more : never;
  };
  int least = node.bySureMoves;
  int most = node.bySureMoves;
  for (const Node* next : node.next) {
    least = node.better(least, later(next->least, 1));
    most = node.better(most, later(next->most, 1));
  }
  // A game is won in an odd number of plies, but a stretch may end with either side's move.
  least = std::min(least, later(node.listedUpTo, tables_.set().holdsStretches() ? 1 : 2));
  node.least = std::max(node.least, least);
  node.most = std::min(node.most, most);
}

template <class V>
bool RepetitionSearch<V>::endsWithin(Node& node, int plies) {
  const auto isOpen = [&] { return node.least <= plies && plies < node.most; };
  if (isOpen() && node.listedUpTo >= 0) learnFromMoves(node);
  // The winner tries his fastest move that may still do, and the loser his longest.
  while (isOpen()) {
    Node* likeliest = nullptr;
    for (Node* next : node.next) {
      if (next->least >= plies || next->most < plies) continue;
      if (likeliest == nullptr || node.better(likeliest->least, next->least) != likeliest->least)
        likeliest = next;
    }
    if (likeliest == nullptr || node.listedUpTo < std::min(plies, likeliest->least)) {
      expand(node);
    } else {
      endsWithin(*likeliest, plies - 1);
    }
    learnFromMoves(node);
  }
  return node.most <= plies;
}

// Where the winner can only go round in circles, the bounds would rise for ever. He does so unless
// he can force play to a position that is sure, or that has not been looked into.
template <class V>
void RepetitionSearch<V>::drawTheEndless() {
  std::unordered_set<Node*> endless;
  for (auto& [position, node] : nodes_) {
    if (node.listedUpTo == never && node.least < never && node.most == never) endless.insert(&node);
  }
  const auto mayEnd = [&](Node* node) { return node->least < never && !endless.contains(node); };
  const auto leadsOut = [&](const Node* node) {
    return node->table.isWin()
               ? node->bySureMoves < never || std::ranges::any_of(node->next, mayEnd)
               : std::ranges::all_of(node->next, mayEnd);
  };
  while (std::erase_if(endless, leadsOut) > 0) {
  }
  std::ranges::for_each(endless, [](Node* node) { node->least = never; });
}

template class RepetitionSearch<Value>;
template class RepetitionSearch<Stretch>;

}  // namespace morris
