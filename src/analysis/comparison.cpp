#include "analysis/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/assessment.h"
#include "analysis/position_walk.h"
#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

std::optional<Value> openingValue(const Oracle& oracle, Move move) {
  const Position start = Position::start(oracle.rules());
  if (!legalMoves(oracle.rules(), start).contains(move)) return std::nullopt;
  return oracle.value(start, move);
}

std::optional<Value> startWithDrawRules(const Oracle& oracle) {
  const Assessment assessment = assess(oracle, Game(oracle.rules()));
  if (!assessment.value.isDraw() && !assessment.isExact()) return std::nullopt;
  return assessment.value;
}

std::vector<Move> without(const MoveList& moves, const MoveList& others) {
  std::vector<Move> left;
  std::ranges::set_difference(moves, others, std::back_inserter(left));
  return left;
}

void countShared(const Oracle& first, const Oracle& second, SharedPositions& result) {
  const GameGraph& graph = first.graph();
  result.reachable = {graph.size(), second.graph().size()};
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const auto twin = counterpart(graph.position(node), first.rules(), second.rules());
    const auto twinNode = twin ? second.graph().find(*twin) : std::nullopt;
    if (!twinNode) continue;
    ++result.shared;
    const Value other = second.graph().value(*twinNode);
    if (other == graph.value(node)) continue;
    ++(other.outcome == graph.value(node).outcome ? result.otherPlies : result.otherOutcome);
  }
}

void findPartings(const Oracle& first, const Oracle& second, SharedPositions& result) {
  for (PositionWalk walk(first.rules(), Mirrors(), maxGraphPositions, &second.rules());
       walk.next();) {
    const Position& position = walk.position();
    const auto twin = counterpart(position, first.rules(), second.rules());
    if (!twin) continue;
    const MoveList moves = legalMoves(first.rules(), position);
    const MoveList twinMoves = legalMoves(second.rules(), *twin);
    const Both<Value> values = {first.value(position), second.value(*twin)};
    const auto note = [&](std::optional<Parting>& parting, bool parts) {
      if (parting || !parts) return;
      parting = {.moves = walk.moves(),
                 .position = position,
                 .values = values,
                 .ownMoves = {without(moves, twinMoves), without(twinMoves, moves)}};
    };
    const bool sameOutcome = values[0].outcome == values[1].outcome;
    note(result.byOutcome, !sameOutcome);
    note(result.byPlies, sameOutcome && values[0] != values[1]);
    note(result.byMoves, !std::ranges::equal(moves, twinMoves));
  }
}

}  // namespace

StartValues startValuesOf(std::string game, std::vector<Variant> variants,
                          const OpenDatabase& open) {
  auto values = mapped(variants, [&](const Variant& variant) -> std::optional<Value> {
    if (!variant.problem.empty()) return std::nullopt;
    return Oracle(variant.rules, open).value(Position::start(variant.rules));
  });
  return {std::move(game), std::move(variants), std::move(values)};
}

Comparison compareGames(const Oracle& first, const Oracle& second) {
  const Rules& one = first.rules();
  const Rules& other = second.rules();
  if (!haveSamePoints(one.board, other.board)) {
    throw InputError(fmt::format("{} and {} cannot be compared: their boards have different points",
                                 printable(one.label()), printable(other.label())));
  }
  Comparison result{
      .rules = {one, other},
      .start = {first.value(Position::start(one)), second.value(Position::start(other))}};
  std::set<Move> openings;
  for (const Rules& rules : result.rules) {
    const Position start = Position::start(rules);
    std::ranges::copy(legalMoves(rules, start), std::inserter(openings, openings.end()));
    const PointSet empty = start.isPlacing() ? rules.board.points() & ~start.occupied() : 0;
    for (const Point point : PointsOf(empty)) openings.insert(Move::place(point));
  }
  for (const Move move : openings) {
    result.openings.push_back(
        {.move = move, .values = {openingValue(first, move), openingValue(second, move)}});
  }
  if (one.repetitions != other.repetitions || one.moveLimit != other.moveLimit) {
    result.startWithDrawRules = {startWithDrawRules(first), startWithDrawRules(second)};
  }
  if (first.isListable() && second.isListable()) {
    SharedPositions& positions = result.positions.emplace();
    countShared(first, second, positions);
    findPartings(first, second, positions);
  }
  return result;
}

}  // namespace morris
