#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "claims/proof.h"
#include "game/names.h"

namespace morris {
namespace {

/// The positions that a strategy allows, found breadth first. Nothing is captured in these games,
/// so once no placement can follow a step, the first way to a position is also the one that leaves
/// the most plies before the move limit.
class Replayer {
 public:
  Replayer(const Game& game, Goal goal, const Strategy& strategy)
      : game_(&game), rules_(&game.rules()), goal_(goal), strategy_(&strategy) {}

  Replay run() {
    nodes_.push_back({.position = game_->position(), .quietPlies = game_->quietPlies()});
    numbers_.emplace(game_->position(), 0);
    for (std::size_t node = 0; node < nodes_.size(); ++node) visit(node);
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
    const auto limit = rules_->moveLimit;
    const bool knowsCount = rules_->placesFirst() || game_->position().inHand() == 0;
    if (goal_.appliesDrawRules && limit && knowsCount && nodes_[node].quietPlies >= *limit) {
      return Ending::moveLimit;
    }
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
      fail(node, "it has no reply in the position " + positionCells(rules_->board, position));
    }
  }

  void follow(std::size_t node, Move move) {
    const Position next = play(nodes_[node].position, move);
    if (goal_.appliesDrawRules && drawsOnReturn(*game_, next)) {
      if (goal_.mustWin) fail(node, moveName(rules_->board, move) + " draws by repetition");
      return;
    }
    const auto [entry, isNew] = numbers_.try_emplace(next, nodes_.size());
    if (isNew) {
      const int quietPlies = move.isPlacement() ? 0 : nodes_[node].quietPlies + 1;
      nodes_.push_back({.position = next, .quietPlies = quietPlies, .parent = node, .move = move});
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
    const auto limit = rules_->moveLimit;
    if (goal_.appliesDrawRules && limit && longestQuiet > *limit) {
      fail(0, "the move limit can draw the game before it is won");
    }
    return longest;
  }

  const Game* game_;
  const Rules* rules_;
  Goal goal_;
  const Strategy* strategy_;
  std::vector<Node> nodes_;
  std::unordered_map<Position, std::size_t, PositionHash> numbers_;
};

}  // namespace

std::string resultName(Outcome forWhite) {
  constexpr std::array names = {"black wins", "draw", "white wins"};
  return names.at(static_cast<std::size_t>(forWhite));
}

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

bool drawsOnReturn(const Game& game, const Position& position) {
  const auto repetitions = game.rules().repetitions;
  return repetitions && game.timesSeen(position) + 1 >= *repetitions;
}

Replay replayStrategy(const Game& game, Goal goal, const Strategy& strategy) {
  return Replayer(game, goal, strategy).run();
}

}  // namespace morris
