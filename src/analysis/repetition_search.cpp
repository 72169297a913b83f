#include "analysis/repetition_search.h"

#include <algorithm>
#include <unordered_set>

namespace morris {
namespace {

struct GivenUp {};

Colour winnerOf(const Position& position, Value value) {
  return value.isWin() ? position.toMove : opposite(position.toMove);
}

}  // namespace

RepetitionSearch::RepetitionSearch(const TableValues& tables, std::span<const Drawn> drawn,
                                   std::size_t budget, const Threads& threads)
    : tables_(tables),
      drawn_(drawn.begin(), drawn.end()),
      budget_(budget),
      threads_(threads),
      distances_(tables.rules()) {
  for (const auto& [position, value] : drawn_) nodeOf(position, value).least = never;
}

std::optional<Value> RepetitionSearch::valueOf(const Position& position, Value table) {
  if (isOutOfReach(position, table)) return table;
  Node& node = nodeOf(position, table);
  try {
    while (node.least < node.most && !endsWithin(node, node.least)) {
      if (node.least > longestInTable_ && node.least < node.most) drawTheEndless();
    }
  } catch (const GivenUp&) {
    return std::nullopt;
  }
  return node.least == never ? Value::draw() : Value{table.outcome, node.least};
}

bool RepetitionSearch::isOutOfReach(const Position& position, Value table) const {
  return std::ranges::none_of(drawn_, [&](const Drawn& drawn) {
    return winnerOf(drawn.position, drawn.value) == winnerOf(position, table) &&
           distances_.mayReach(position, drawn.position, table.plies - drawn.value.plies);
  });
}

RepetitionSearch::Node& RepetitionSearch::nodeOf(const Position& position, Value table) {
  const auto [place, isNew] = nodes_.try_emplace(position);
  if (isNew) place->second = {.position = position, .isWon = table.isWin(), .least = table.plies};
  return place->second;
}

void RepetitionSearch::expand(Node& node) {
  threads_.stopIfAsked();
  if (nodes_.size() >= budget_) throw GivenUp();
  const MoveList moves = legalMoves(tables_.rules(), node.position);
  const ValueRange wanted = node.isWon ? ValueRange{Value::draw(), allValues.best} : allValues;
  const std::vector<Value> values = tables_.values(node.position, moves, wanted);
  node.bySureMoves = node.isWon ? never : 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Value value = values[index];
    if (value.isDraw()) continue;
    longestInTable_ = std::max(longestInTable_, value.plies);
    const Position next = play(node.position, moves[index]);
    if (moves[index].isReversible() && !isOutOfReach(next, value.forNextMover())) {
      node.next.push_back(&nodeOf(next, value.forNextMover()));
    } else {
      node.bySureMoves = node.better(node.bySureMoves, value.plies);
    }
  }
  node.isExpanded = true;
}

void RepetitionSearch::learnFromMoves(Node& node) const {
  const int longest = tables_.rules().tableLimit.value_or(never - 1);
  const auto withMove = [&](int plies) { return plies < longest ? plies + 1 : never; };
  int least = node.bySureMoves;
  int most = node.bySureMoves;
  for (const Node* next : node.next) {
    least = node.better(least, withMove(next->least));
    most = node.better(most, withMove(next->most));
  }
  node.least = std::max(node.least, least);
  node.most = std::min(node.most, most);
}

bool RepetitionSearch::endsWithin(Node& node, int plies) {
  const auto isOpen = [&] { return node.least <= plies && plies < node.most; };
  if (isOpen() && !node.isExpanded) expand(node);
  if (isOpen()) learnFromMoves(node);
  // The winner tries his fastest move that may still do, and the loser his longest.
  while (isOpen()) {
    Node* likeliest = nullptr;
    for (Node* next : node.next) {
      if (next->least >= plies || next->most < plies) continue;
      if (likeliest == nullptr || node.better(likeliest->least, next->least) != likeliest->least)
        likeliest = next;
    }
    endsWithin(*likeliest, plies - 1);
    learnFromMoves(node);
  }
  return node.most <= plies;
}

// Where the winner can only go round in circles, the bounds would rise for ever. He does so unless
// he can force play to a position that is sure, or that has not been looked into.
void RepetitionSearch::drawTheEndless() {
  std::unordered_set<Node*> endless;
  for (auto& [position, node] : nodes_) {
    if (node.isExpanded && node.least < never && node.most == never) endless.insert(&node);
  }
  const auto mayEnd = [&](Node* node) { return node->least < never && !endless.contains(node); };
  const auto leadsOut = [&](const Node* node) {
    return node->isWon ? node->bySureMoves < never || std::ranges::any_of(node->next, mayEnd)
                       : std::ranges::all_of(node->next, mayEnd);
  };
  while (std::erase_if(endless, leadsOut) > 0) {
  }
  for (Node* node : endless) node->least = never;
}

}  // namespace morris
