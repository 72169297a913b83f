#include "claims/tip_trials.h"

#include <algorithm>
#include <bit>
#include <set>

#include "solve/reach.h"

namespace morris {

TipGraph::TipGraph(const Oracle& oracle, const Strategy& sorts)
    : rules(withSymmetriesOfPlay(oracle.rules())), player(sorts.player), aim(sorts.aim) {
  std::unordered_map<Position, Node, PositionHash> nodes;
  const auto nodeOf = [&](const Position& position) {
    const auto [entry, isNew] = nodes.emplace(position.canonical(rules.board), turns.size());
    if (isNew) turns.push_back({entry->first});
    return entry->second;
  };
  for (Node node = nodeOf(Position::start(rules)); node < turns.size(); ++node) {
    const Position position = turns[node].position;
    for (const Move move : movesByRank(rules, position)) {
      Edge edge = {move};
      if (position.toMove == player) {
        const Value value = oracle.tables().value(position, move);
        edge.keepsAim = value.outcome >= aim;
        edge.isBest = value == oracle.tables().value(position);
        for (std::size_t sort = 0; sort < sorts.tips.size(); ++sort)
          edge.fits[sort] = sorts.tips[sort].sort.holdFor({oracle.rules(), position}, move);
      }
      if (edge.keepsAim) edge.target = nodeOf(play(rules, position, move));
      turns[node].edges.push_back(edge);
    }
  }
}

// The moves that the tips leave are those whose answers, read as a binary number, are greatest.
void TipTrial::leave(const TipList& tips, Node node) {
  left_.clear();
  unsigned greatest = 0;
  for (const TipGraph::Edge& edge : graph_.turns[node].edges) {
    unsigned rank = 0;
    for (const TipChoice tip : tips)
      rank = 2 * rank + (edge.fits[tip.sort] != tip.isNegated ? 1 : 0);
    if (rank > greatest) left_.clear();
    greatest = std::max(greatest, rank);
    if (rank == greatest) left_.push_back(&edge);
  }
}

template <class Choose>
bool TipTrial::walk(const TipList& tips, Choose choose) {
  constexpr std::uint64_t oddMixer = 0x9e3779b97f4a7c15;
  for (const Visit& visit : visits_) places_[visit.node] = absent;
  visits_.assign(1, {});
  places_[0] = 0;
  followed_.clear();
  hash_ = 0;
  for (std::uint32_t place = 0; place < visits_.size(); ++place) {
    const Node node = visits_[place].node;
    // The opponent's moves fit no sort, so all of them are left.
    leave(tips, node);
    if (isPlayers(node) && !choose(node)) return false;
    visits_[place].firstEdge = followed_.size();
    for (const TipGraph::Edge* edge : left_) {
      const std::uint64_t index = edge - graph_.turns[node].edges.data();
      hash_ = (std::rotl(hash_, 29) + (std::uint64_t{node} << 16 | index) + 1) * oddMixer;
      if (!edge->keepsAim) continue;
      followed_.push_back(edge);
      if (places_[edge->target] != absent) continue;
      places_[edge->target] = visits_.size();
      visits_.push_back({edge->target, place});
    }
    visits_[place].endEdge = followed_.size();
  }
  return true;
}

// A draw is secure until it is shown not to be, and a win only once it is shown to be.
bool TipTrial::canSecureAim() const {
  const bool atFirst = graph_.aim == Outcome::draw;
  std::vector<bool> isSecure(visits_.size(), atFirst);
  const auto leadsToSecure = [&](const TipGraph::Edge* edge) -> bool {
    return isSecure[places_[edge->target]];
  };
  for (bool hasChanged = true; hasChanged && isSecure[0] == atFirst;) {
    hasChanged = false;
    for (std::size_t place = visits_.size(); place-- > 0;) {
      const Visit& visit = visits_[place];
      const bool chooses = isPlayers(visit.node) && !graph_.turns[visit.node].edges.empty();
      const bool now = chooses ? std::ranges::any_of(edgesOf(visit), leadsToSecure)
                               : std::ranges::all_of(edgesOf(visit), leadsToSecure);
      hasChanged = hasChanged || now != isSecure[place];
      isSecure[place] = now;
    }
  }
  return isSecure[0];
}

std::optional<std::uint64_t> TipTrial::prospectsOf(const TipList& tips) {
  walk(tips, [](Node /*node*/) { return true; });
  return canSecureAim() ? std::optional(hash_) : std::nullopt;
}

/// Quiet moves, between places among the visits, that run into the move limit or go round and
/// round.
std::vector<QuietPlay::Step> TipTrial::gameThatDrags() const {
  std::vector<QuietPlay::Step> steps;
  for (const Visit& visit : visits_) {
    for (const TipGraph::Edge* edge : edgesOf(visit)) {
      if (edge->move.isReversible() && !graph_.turns[edge->target].edges.empty())
        steps.push_back({places_[visit.node], places_[edge->target], edge->move});
    }
  }
  const QuietPlay quiet(visits_.size(), std::move(steps));
  for (std::uint32_t place = 0; place < visits_.size(); ++place) {
    const int limit = limitIn(graph_.rules, graph_.turns[visits_[place].node].position);
    if (quiet.stamina(place) >= limit)
      return quiet.walk(place, std::min(limit, 2 * static_cast<int>(visits_.size())));
  }
  return {};
}

std::optional<Overrides> TipTrial::exceptionsTo(const TipList& tips, std::size_t most,
                                                const Overrides& wished) {
  std::set<Node> tooSlow;
  Overrides exceptions;
  const auto choose = [&](Node node) {
    if (std::ranges::all_of(left_, &TipGraph::Edge::keepsAim) && !tooSlow.contains(node))
      return true;
    const auto wish = wished.find(node);
    left_ = {wish != wished.end()
                 ? wish->second
                 : &*std::ranges::find(graph_.turns[node].edges, true, &TipGraph::Edge::isBest)};
    exceptions[node] = left_.front();
    return exceptions.size() <= most;
  };
  const auto isSlow = [&](const QuietPlay::Step& step) {
    const Node node = visits_[step.from].node;
    return !tooSlow.contains(node) &&
           !std::ranges::find(graph_.turns[node].edges, step.move, &TipGraph::Edge::move)->isBest;
  };
  for (; walk(tips, choose); exceptions.clear()) {
    if (graph_.aim != Outcome::win) return exceptions;
    std::vector<QuietPlay::Step> drag = gameThatDrags();
    if (drag.empty()) return exceptions;
    // From the end, since the first moves may only lead into the round.
    std::ranges::reverse(drag);
    const auto slow = std::ranges::find_if(drag, isSlow);
    if (slow == drag.end()) break;
    tooSlow.insert(visits_[slow->from].node);
  }
  return std::nullopt;
}

std::vector<Move> TipTrial::gameWith(Node node, const TipGraph::Edge& edge) const {
  std::vector<Node> way = {edge.target};
  for (std::uint32_t place = places_[node]; place != 0; place = visits_[place].parent)
    way.push_back(visits_[place].node);
  std::ranges::reverse(way);
  Game game = Game::withoutDrawRules(graph_.rules, Position::start(graph_.rules));
  for (const Node next : way) {
    const std::vector<Move> moves = movesByRank(graph_.rules, game.position());
    game.play(*std::ranges::find(moves, graph_.turns[next].position, [&](Move move) {
      return play(game.rules(), game.position(), move).canonical(graph_.rules.board);
    }));
  }
  return game.moves();
}

}  // namespace morris
