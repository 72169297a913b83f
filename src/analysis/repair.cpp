#include "analysis/repair.h"

#include <algorithm>

#include "game/retraction.h"

namespace morris {

Repair::Repair(std::shared_ptr<const TableValues> tables, const std::vector<Position>& drawn,
               std::size_t budget)
    : tables_(std::move(tables)), budget_(budget) {
  for (const Position& position : drawn) {
    Node& node = nodeOf(position);
    node.isDrawn = true;
    if (!node.value.isDraw()) due_.emplace(node.value.plies, position);
  }
}

std::optional<Value> Repair::valueOf(const Position& position, const Threads& threads) {
  const Value table = tables_->value(position);
  const std::scoped_lock lock(mutex_);
  for (int round = table.plies;; round = due_.begin()->first) {
    while (!due_.empty() && due_.begin()->first <= round && nodes_.size() < budget_) {
      threads.stopIfAsked();
      settleNext();
    }
    const auto found = nodes_.find(position);
    const Node* node = found == nodes_.end() ? nullptr : &found->second;
    if (node != nullptr && node->isDrawn) return Value::draw();
    if (node == nullptr || !node->isLate) {
      const Value value = node == nullptr ? table : node->value;
      if (value != table || due_.empty() || due_.begin()->first > table.plies) return value;
    } else if (due_.empty() || !canStillBeValued(*node)) {
      return Value::draw();
    }
    if (nodes_.size() >= budget_) return std::nullopt;
  }
}

Repair::Node& Repair::nodeOf(const Position& position) {
  if (const auto found = nodes_.find(position); found != nodes_.end()) return found->second;
  return nodes_[position] = {.position = position, .value = tables_->value(position)};
}

// A probe may throw, so nothing is changed until all are made. The same holds for makeLate().
void Repair::expand(Node& node) {
  if (node.isExpanded) return;
  std::vector<Step> steps;
  for (const Move move : legalMoves(tables_->rules(), node.position)) {
    if (move.isReversible()) {
      steps.push_back({move, &nodeOf(play(node.position, move))});
    } else {
      node.bestOther = std::max(node.bestOther, std::optional(tables_->value(node.position, move)));
    }
  }
  for (const Step& step : steps) step.target->parents.push_back(&node);
  node.steps = std::move(steps);
  node.isExpanded = true;
}

Value Repair::valueByMoves(const Node& node) const {
  Value best = node.bestOther.value_or(Value::loss(0));
  for (const auto [move, target] : node.steps) {
    best = std::max(best, valueOfMove(tables_->rules().tableLimit, move, target->value));
  }
  return best;
}

void Repair::settleNext() {
  const auto [round, position] = *due_.begin();
  Node& node = nodes_.at(position);
  if (node.isLate || node.value.plies == round) {
    if (!node.isDrawn) expand(node);
    const Value value = node.isDrawn ? Value::draw() : valueByMoves(node);
    if (value.isDraw() || value.plies > round) {
      if (!node.isLate) makeLate(node);
      if (!value.isDraw()) due_.emplace(value.plies, position);
    } else if (node.isLate) {
      node.isLate = false;
      node.value = value;
      for (const Node* parent : node.parents) {
        if (parent->isLate) due_.emplace(round + 1, parent->position);
      }
    }
  }
  due_.erase({round, position});
}

// A loser gains by any move to it, and a winner is held up only if that was a fastest move.
void Repair::makeLate(Node& node) {
  const Rules& rules = tables_->rules();
  const Value through = node.value.forPreviousMover();
  const bool isFromGraph = tables_->isFromGraph(node.position);
  const Sector sector = Sector::of(node.position).after(Action::step);
  for (const Position& before : positionsBefore(rules, node.position, sector)) {
    if (!isPossible(rules, before) || isFromGraph != tables_->isFromGraph(before)) continue;
    const Value value = nodeOf(before).value;
    if (through.isWin() ? value == through : value.isLoss()) due_.emplace(value.plies, before);
  }
  node.isLate = true;
  node.value = Value::draw();
}

// Supposes that no other node becomes late. That can only make fewer draws, so a no is final.
bool Repair::canStillBeValued(const Node& late) const {
  std::vector<const Node*> open = {&late};
  std::unordered_map<const Node*, Outcome> outcomes = {{&late, Outcome::draw}};
  for (std::size_t next = 0; next < open.size(); ++next) {
    for (const Step& step : open[next]->steps) {
      if (step.target->isLate && outcomes.emplace(step.target, Outcome::draw).second)
        open.push_back(step.target);
    }
  }
  while (!open.empty()) {
    const Node* node = open.back();
    open.pop_back();
    if (node->isDrawn || outcomes.at(node) != Outcome::draw) continue;
    Outcome best = node->bestOther.value_or(Value::loss(0)).outcome;
    for (const auto [move, target] : node->steps) {
      best = std::max(best, opposite(target->isLate ? outcomes.at(target) : target->value.outcome));
    }
    if (best == Outcome::draw) continue;
    outcomes[node] = best;
    std::ranges::copy_if(node->parents, std::back_inserter(open),
                         [&](const Node* parent) { return outcomes.contains(parent); });
  }
  return outcomes.at(&late) != Outcome::draw;
}

}  // namespace morris
