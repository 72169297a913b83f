#include "surveys/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "surveys/position_walk.h"

namespace morris {
namespace {

Worth startValue(const Oracle& oracle) {
  return oracle.ask(Position::start(oracle.rules())).value();
}

std::optional<Worth> openingValue(const Oracle& oracle, Move move) {
  const Position start = Position::start(oracle.rules());
  if (!legalMoves(oracle.rules(), start).contains(move)) return std::nullopt;
  return oracle.ask(start).valued(move).value;
}

std::vector<Move> without(const MoveList& moves, const MoveList& others) {
  std::vector<Move> left;
  std::ranges::set_difference(moves, others, std::back_inserter(left));
  return left;
}

void countShared(const Oracle& first, const Oracle& second, SharedPositions& result) {
  const GameGraph& graph = first.tables().graph();
  const GameGraph& otherGraph = second.tables().graph();
  result.reachable = {graph.size(), otherGraph.size()};
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const auto twin = counterpart(graph.position(node), first.rules(), second.rules());
    if (!twin || !otherGraph.find(*twin)) continue;
    ++result.shared;
    const Worth own = first.ask(graph.position(node)).value();
    const Worth other = second.ask(*twin).value();
    if (other != own) ++(other.least() == own.least() ? result.otherPlies : result.otherOutcome);
  }
}

void findPartings(const Oracle& first, const Oracle& second, SharedPositions& result) {
  for (PositionWalk walk(first.rules(), Mirrors(), maxGraphPositions, &second.rules());
       !(result.byOutcome && result.byPlies && result.byMoves) && walk.next();) {
    const Position& position = walk.position();
    const auto twin = counterpart(position, first.rules(), second.rules());
    if (!twin) continue;
    const MoveList moves = legalMoves(first.rules(), position);
    const MoveList twinMoves = legalMoves(second.rules(), *twin);
    const Both<Worth> values = {first.ask(walk.recentGame(first.rules())).value(),
                                second.ask(walk.recentGame(second.rules())).value()};
    const auto note = [&](std::optional<Parting>& parting, bool parts) {
      if (parting || !parts) return;
      parting = {.moves = walk.moves(),
                 .position = position,
                 .values = values,
                 .ownMoves = {without(moves, twinMoves), without(twinMoves, moves)}};
    };
    const bool sameOutcome = values[0].least() == values[1].least();
    note(result.byOutcome, !sameOutcome);
    note(result.byPlies, sameOutcome && values[0] != values[1]);
    note(result.byMoves, !std::ranges::equal(moves, twinMoves));
  }
}

}  // namespace

Doubt Comparison::doubtIn(std::size_t game) const {
  Doubt doubt = Doubt::none;
  for (const OpeningValues& opening : openings) {
    doubt = std::max(doubt, opening.values.at(game).value_or(Worth()).doubt());
  }
  return doubt;
}

StartValues startValuesOf(std::string game, std::vector<Variant> variants, const Means& means) {
  auto values = mapped(variants, [&](const Variant& variant) -> std::optional<Worth> {
    if (!variant.problem.empty()) return std::nullopt;
    return startValue(Oracle(variant.rules, means));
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
  Comparison result{.rules = {one, other}, .start = {startValue(first), startValue(second)}};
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
  if (first.isListable() && second.isListable()) {
    SharedPositions& positions = result.positions.emplace();
    countShared(first, second, positions);
    findPartings(first, second, positions);
  }
  return result;
}

}  // namespace morris
