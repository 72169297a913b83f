#include "analysis/oracle.h"

#include <algorithm>
#include <mutex>

#include "base/error.h"
#include "base/text.h"

namespace morris {

std::vector<Move> movesWorth(Value value, std::span<const ValuedMove> moves) {
  std::vector<Move> found;
  for (const ValuedMove& valued : moves) {
    if (valued.value == value) found.push_back(valued.move);
  }
  return found;
}

Oracle::Oracle(const Database& database) : Oracle(database.rules(), nullptr) {
  database_ = database;
}

Oracle::Oracle(Rules rules, OpenDatabase open, Memory* memory)
    : rules_(std::move(rules)),
      isListable_(morris::isListable(rules_)),
      open_(std::move(open)),
      memory_(memory) {}

struct Oracle::LimitTables {
  OpenDatabase open;
  std::once_flag tried;
  std::optional<Oracle> oracle;
};

Oracle Oracle::withLimit(OpenDatabase open) const {
  Oracle copy = *this;
  if (!needsLimitTables(rules_)) return copy;
  copy.limit_ = std::make_shared<LimitTables>();
  copy.limit_->open = std::move(open);
  return copy;
}

const Oracle* Oracle::stretches() const {
  if (!limit_) return nullptr;
  std::call_once(limit_->tried, [&] {
    try {
      limit_->oracle.emplace(limit_->open(limitRules(rules_)));
    } catch (const MissingDatabase&) {
      return;
    } catch (const MachineError& error) {
      // A database in a folder that cannot be written still gives all its other answers.
      if (error.remedy != Remedy::otherFolder) throw;
    }
  });
  return limit_->oracle ? &*limit_->oracle : nullptr;
}

const Database& Oracle::database() const {
  if (!database_) database_ = open_(rules_);
  return *database_;
}

const GameGraph& Oracle::graph(std::optional<Position> holding) const {
  const Position root = holding.value_or(Position::start(rules_));
  std::optional<GameGraph>& graph = memory_ != nullptr && !holding ? memory_->graph : graph_;
  if (!graph || !graph->find(root)) graph.emplace(rules_, root);
  return *graph;
}

const std::vector<Value>& Oracle::valuesWithDrawn(const Position& holding,
                                                  const std::vector<Position>& drawn) const {
  const GameGraph& whole = graph(holding);
  std::vector<Position> key = {whole.position(0)};
  std::vector<GameGraph::Node> nodes;
  for (const Position& position : drawn) {
    key.push_back(position);
    if (const auto node = whole.find(position)) nodes.push_back(*node);
  }
  if (key != withDrawn_.first) withDrawn_ = {key, whole.valuesWithDrawn(nodes)};
  return withDrawn_.second;
}

Value Oracle::value(const Position& position) const {
  if (memory_ == nullptr) return database().probe(position);
  if (const auto node = isListable_ ? graph().find(position) : std::nullopt)
    return graph().value(*node);
  const Position key = position.canonical(rules_.board);
  if (!memory_->probes.contains(key)) memory_->probes.emplace(key, database().probe(key));
  return memory_->probes.at(key);
}

bool Oracle::reaches(const Position& position, Move move, Value least) const {
  if (memory_ != nullptr && isListable_) return value(position, move) >= least;
  return database().reaches(position, move, least);
}

bool Oracle::secures(const Position& position, Move move, Outcome outcome) const {
  if (outcome == Outcome::loss) return true;
  if (!reaches(position, move, Value::draw())) return false;
  return outcome == Outcome::draw || value(position, move).isWin();
}

bool Oracle::hasOnlyMove(const Position& position, Outcome outcome) const {
  int keeping = 0;
  for (const Move move : legalMoves(rules_, position)) {
    if (secures(position, move, outcome) && ++keeping > 1) break;
  }
  return keeping == 1;
}

std::vector<ValuedMove> Oracle::moves(const Position& position, std::optional<Move> begun) const {
  const auto valued = [&](Move move) { return ValuedMove{move, value(position, move)}; };
  return begun ? mapped(completions(rules_, position, *begun), valued)
               : mapped(legalMoves(rules_, position), valued);
}

BestMoves Oracle::best(const Position& position, std::optional<Move> begun) const {
  if (begun) {
    const std::vector<ValuedMove> captures = moves(position, begun);
    const Value most = std::ranges::max(captures, {}, &ValuedMove::value).value;
    return {most, movesWorth(most, captures)};
  }
  if (memory_ == nullptr) return database().best(position);
  BestMoves found{.value = value(position)};
  for (const Move move : legalMoves(rules_, position)) {
    if (reaches(position, move, found.value)) found.moves.push_back(move);
  }
  return found;
}

const Oracle& Oracles::of(const Rules& rules) {
  Oracle::Memory* memory = &memories_[tableFingerprint(rules)];
  return oracles_.try_emplace(fingerprint(rules) + rules.label(), rules, open_, memory)
      .first->second;
}

std::vector<std::string> Oracles::files() const {
  std::vector<std::string> all;
  for (const auto& [key, oracle] : oracles_) {
    std::ranges::copy(oracle.rules().files, std::back_inserter(all));
  }
  return all;
}

}  // namespace morris
