#include "values/natural_play.h"

#include <algorithm>
#include <cstdint>

namespace morris {
namespace {

/// The weight of the move that looks best.
constexpr int fullWeight = 1 << 16;
constexpr int manWorth = 100;
constexpr int stepWorth = 20;
/// For a mill that the mover can close at once.
constexpr int threatWorth = 70;
constexpr int winWorth = 10 * manWorth;
/// Past so many halvings, it no longer matters just how bad a move looks.
constexpr int mostHalvings = 8;

int roomOf(const Board& board, PointSet men, PointSet empty) {
  int steps = 0;
  for (const Point man : PointsOf(men)) steps += sizeOf(board.neighbours(man) & empty);
  return steps;
}

bool canCloseMill(const Rules& rules, const Position& position, PointSet empty) {
  const Board& board = rules.board;
  const PointSet gaps = board.lineSets().gapsIn(position.mover) & empty;
  if (position.isPlacing() || rules.movesAnywhere(sizeOf(position.mover))) return gaps != 0;
  for (const Point gap : PointsOf(gaps)) {
    for (const PointSet line : board.lineSets().through(gap)) {
      const bool hasManToSpare = (board.neighbours(gap) & position.mover & ~line) != 0;
      if (hasManToSpare && containsAll(position.mover | only(gap), line)) return true;
    }
  }
  return false;
}

/// For the side to move, at a glance. It stops as soon as it has found `enough`.
int standingOf(const Rules& rules, const Position& position, int enough) {
  const Board& board = rules.board;
  const PointSet empty = board.points() & ~position.occupied();
  const int own = sizeOf(position.mover) + position.moverHand;
  const bool hasLost = rules.captures()
                           ? own < fewestMen
                           : rules.inLines(position.waiting, opposite(position.toMove)) != 0;
  if (hasLost) return -winWorth;
  const int standing =
      manWorth * (own - sizeOf(position.waiting) - position.waitingHand) +
      stepWorth * (roomOf(board, position.mover, empty) - roomOf(board, position.waiting, empty));
  return standing + (standing < enough && canCloseMill(rules, position, empty) ? threatWorth : 0);
}

/// The same, so many plies on.
int standingAhead(const Rules& rules, const Position& position, int plies, int least, int enough) {
  if (plies == 0) return standingOf(rules, position, enough);
  const MoveList moves = legalMoves(rules, position);
  if (moves.empty()) {
    const auto ending = endingOf(rules, position);
    return ending && finalValue(rules, *ending).isLoss() ? -winWorth : 0;
  }
  for (const Move move : moves) {
    least = std::max(
        least, -standingAhead(rules, play(rules, position, move), plies - 1, -enough, -least));
    if (least >= enough) break;
  }
  return least;
}

}  // namespace

int halved(int amount, int distance, int halving) {
  const std::int64_t above = amount >> std::min(distance / halving, 31);
  return static_cast<int>(above - above * (distance % halving) / (2 * halving));
}

std::vector<NaturalMove> naturalMoves(const Rules& rules, const Position& position,
                                      std::span<const Move> moves, const Skill& skill) {
  const int margin = mostHalvings * skill.halving;
  std::vector<NaturalMove> found;
  found.reserve(moves.size());
  int best = -winWorth;
  for (const Move move : moves) {
    const int standing = -standingAhead(rules, play(rules, position, move), skill.lookahead - 1,
                                        -2 * winWorth, margin - best);
    found.push_back({.move = move, .standing = standing, .weight = 0});
    best = std::max(best, standing);
  }
  for (NaturalMove& natural : found) {
    natural.standing = std::max(natural.standing, best - margin);
    natural.weight = halved(fullWeight, best - natural.standing, skill.halving);
  }
  std::ranges::sort(found, {}, [](const NaturalMove& natural) {
    return std::pair(-natural.standing, natural.move);
  });
  return found;
}

int weightIfLosing(int weight, Value loss, const Skill& skill) {
  const int span = skill.blindFrom - skill.seesUpTo;
  return weight * std::clamp(loss.plies - skill.seesUpTo, 0, span) / span;
}

}  // namespace morris
