#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "claims/proof.h"
#include "game/names.h"

namespace morris {
namespace {

/// The positions that a strategy allows. Nothing is captured in these games, so they are taken by
/// the men in hand and then by the clock. Each then has the lowest clock that it can have, which
/// leaves the most plies before the move limit.
class Replayer {
 public:
  Replayer(const Game& game, Goal goal, const MoveChooser& strategy)
      : game_(&game), rules_(&game.rules()), goal_(goal), strategy_(&strategy) {}

  Replay run() {
    nodes_.push_back({.position = game_->position(), .quietPlies = game_->quietPlies()});
    numbers_.emplace(game_->position(), 0);
    due_.insert(turnOf(0));
    while (!due_.empty()) visit(std::get<2>(due_.extract(due_.begin()).value()));
    return {.positions = nodes_.size(), .longestWin = goal_.mustWin ? longestGame() : 0};
  }

 private:
  struct Node {
    Position position;
    int quietPlies = 0;
    std::size_t parent = 0;
    Move move = {};
    std::vector<std::size_t> next = {};
    std::size_t waysIn = 0;
    int longestWay = 0;
    int mostQuietPlies = 0;
  };

  using Turn = std::tuple<int, int, std::size_t>;

  Turn turnOf(std::size_t node) const {
    return {-nodes_[node].position.inHand(), nodes_[node].quietPlies, node};
  }

  bool drawsOnReturn(const Position& position) const {
    const auto repetitions = rules_->repetitions;
    return repetitions && game_->timesSeen(position) + 1 >= *repetitions;
  }

  [[noreturn]] void fail(std::size_t node, const std::string& problem) const {
    std::vector<Move> moves;
    for (; node != 0; node = nodes_[node].parent) moves.push_back(nodes_[node].move);
    moves.insert(moves.end(), game_->moves().rbegin(), game_->moves().rend());
    std::ranges::reverse(moves);
    throw CheckFailure(fmt::format("{}'s strategy fails {}: {}", playerName(goal_.side),
                                   whereText(rules_->board, moves), problem));
  }

  std::optional<Ending> endingAt(std::size_t node) const {
    if (goal_.appliesDrawRules && node == 0) return game_->ending();
    if (const auto ending = endingOf(*rules_, nodes_[node].position)) return ending;
    const auto limit = rules_->lastLimit();
    if (goal_.appliesDrawRules && limit && nodes_[node].quietPlies >= *limit)
      return Ending::moveLimit;
    return std::nullopt;
  }

  void visit(std::size_t node) {
    const Position position = nodes_[node].position;
    const bool isOwnTurn = position.toMove == goal_.side;
    if (const auto ending = endingAt(node)) {
      const bool isDraw = finalValue(*rules_, *ending).isDraw();
      if (isDraw ? goal_.mustWin : isOwnTurn) fail(node, endingText(*rules_, position, *ending));
    } else if (!isOwnTurn) {
      for (const Move move : legalMoves(*rules_, position)) follow(node, move);
    } else if (const auto move = (*strategy_)(position)) {
      follow(node, *move);
    } else {
      fail(node, "it has no reply in the position " +
                     joined(positionCells(rules_->board, position), ","));
    }
  }

  void follow(std::size_t node, Move move) {
    const Position next = play(*rules_, nodes_[node].position, move);
    if (goal_.appliesDrawRules && drawsOnReturn(next)) {
      if (goal_.mustWin) fail(node, moveName(rules_->board, move) + " draws by repetition");
      return;
    }
    const auto [entry, isNew] = numbers_.try_emplace(next, nodes_.size());
    if (isNew) nodes_.push_back({.position = next});
    const int quietPlies = move.isPlacement() ? 0 : nodes_[node].quietPlies + 1;
    if (Node& reached = nodes_[entry->second]; isNew || quietPlies < reached.quietPlies) {
      due_.erase(turnOf(entry->second));
      reached.quietPlies = quietPlies;
      reached.parent = node;
      reached.move = move;
      due_.insert(turnOf(entry->second));
    }
    if (nodes_.size() > maxStrategyPositions) {
      throw InputError(fmt::format("a strategy may lead to {} positions at most",
                                   grouped(maxStrategyPositions)));
    }
    if (!goal_.mustWin) return;
    nodes_[node].next.push_back(entry->second);
    ++nodes_[entry->second].waysIn;
  }

  /// Takes each position once all the ways into it are known. A cycle leaves some behind.
  int longestGame() {
    std::vector<std::size_t> ready;
    if (nodes_[0].waysIn == 0) ready.push_back(0);
    int longest = 0;
    int longestQuiet = 0;
    nodes_[0].mostQuietPlies = game_->quietPlies();
    for (std::size_t i = 0; i < ready.size(); ++i) {
      const Node& node = nodes_[ready[i]];
      longest = std::max(longest, node.longestWay);
      for (const std::size_t next : node.next) {
        nodes_[next].longestWay = std::max(nodes_[next].longestWay, node.longestWay + 1);
        const bool places = nodes_[next].position.inHand() < node.position.inHand();
        int& quiet = nodes_[next].mostQuietPlies;
        quiet = std::max(quiet, places ? 0 : node.mostQuietPlies + 1);
        longestQuiet = std::max(longestQuiet, node.mostQuietPlies + 1);
        if (--nodes_[next].waysIn == 0) ready.push_back(next);
      }
    }
    if (ready.size() < nodes_.size()) fail(0, "it allows a cycle, so the game need never end");
    const auto limit = rules_->lastLimit();
    if (goal_.appliesDrawRules && limit && longestQuiet > *limit) {
      fail(0, "the move limit can draw the game before it is won");
    }
    return longest;
  }

  const Game* game_;
  const Rules* rules_;
  Goal goal_;
  const MoveChooser* strategy_;
  std::vector<Node> nodes_;
  std::unordered_map<Position, std::size_t, PositionHash> numbers_;
  std::set<Turn> due_;
};

}  // namespace

std::vector<Goal> goalsFor(Outcome forWhite, bool appliesDrawRules) {
  std::vector<Goal> goals;
  for (const Colour side : {Colour::white, Colour::black}) {
    const Outcome own = side == Colour::white ? forWhite : opposite(forWhite);
    if (own == Outcome::loss) continue;
    goals.push_back(
        {.side = side, .mustWin = own == Outcome::win, .appliesDrawRules = appliesDrawRules});
  }
  return goals;
}

Replay replayStrategy(const Game& game, Goal goal, const MoveChooser& strategy) {
  return Replayer(game, goal, strategy).run();
}

}  // namespace morris
