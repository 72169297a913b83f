#include "surveys/position_walk.h"

#include <algorithm>

#include "game/bans.h"
#include "game/names.h"

namespace morris {

bool haveSamePoints(const Board& first, const Board& second) {
  return namesOf(first, first.points()) == namesOf(second, second.points());
}

std::optional<Position> counterpart(const Position& position, const Rules& from, const Rules& to) {
  const int whiteHand = position.hand(Colour::white) + to.men - from.men;
  const int blackHand =
      position.hand(Colour::black) + to.menOf(Colour::black) - from.menOf(Colour::black);
  if (whiteHand < 0 || blackHand < 0) return std::nullopt;
  Position twin = Position::of(position.men(Colour::white), position.men(Colour::black), whiteHand,
                               blackHand, position.toMove);
  twin.moverBan = position.moverBan;
  twin.waitingBan = position.waitingBan;
  return withLiveBans(to, twin);
}

Mirrors::Mirrors(const Board& board, PointSet fixed, const Board* other) {
  for (const Permutation& symmetry : board.symmetries()) {
    bool fits = other == nullptr || std::ranges::count(other->symmetries(), symmetry.images(),
                                                       &Permutation::images) > 0;
    for (const Point point : PointsOf(fixed)) fits = fits && symmetry.ofPoint(point) == point;
    if (fits) members_.emplace_back(symmetry);
  }
}

std::vector<Move> Mirrors::distinct(const Game& game, const std::vector<Move>& moves) const {
  const auto recent =
      game.recentPositions().last(game.repetitions() ? game.recentPositions().size() : 1);
  std::vector<Move> kept;
  for (const Move move : moves) {
    const auto repeats = [&](const Permutation& symmetry) {
      const auto isKept = [&](const Position& seen) { return seen.image(symmetry) == seen; };
      return std::ranges::all_of(recent, isKept) &&
             std::ranges::count(kept, move.image(symmetry)) > 0;
    };
    if (std::ranges::none_of(members_, repeats)) kept.push_back(move);
  }
  return kept;
}

PositionWalk::PositionWalk(const Rules& rules, Mirrors mirrors, std::size_t limit,
                           const Rules* alsoUnder)
    : rules_(&rules),
      alsoUnder_(alsoUnder),
      mirrors_(std::move(mirrors)),
      limit_(limit),
      visits_{{.position = Position::start(rules), .parent = 0, .plies = 0, .move = {}}},
      seen_{mirrors_.canonical(Position::start(rules))} {}

bool PositionWalk::next() {
  while (visited_ == visits_.size() && expanded_ < visited_) expand(expanded_++);
  if (visited_ == visits_.size()) return false;
  isCut_ = visited_ == limit_;
  if (!isCut_) ++visited_;
  return !isCut_;
}

void PositionWalk::expand(std::uint32_t index) {
  const Visit from = visits_[index];
  std::vector<Move> moves = movesByRank(*rules_, from.position);
  if (alsoUnder_ != nullptr) {
    const auto twin = counterpart(from.position, *rules_, *alsoUnder_);
    const MoveList allowed = twin ? legalMoves(*alsoUnder_, *twin) : MoveList();
    std::erase_if(moves, [&](Move move) { return !allowed.contains(move); });
  }
  for (const Move move : moves) {
    const Position next = play(*rules_, from.position, move);
    if (!seen_.insert(mirrors_.canonical(next)).second) continue;
    visits_.push_back({.position = next, .parent = index, .plies = from.plies + 1, .move = move});
  }
}

std::vector<Move> PositionWalk::moves() const {
  std::vector<Move> moves;
  for (std::size_t at = visited_ - 1; at != 0; at = visits_[at].parent) {
    moves.push_back(visits_[at].move);
  }
  std::ranges::reverse(moves);
  return moves;
}

Game PositionWalk::recentGame(const Rules& under) const {
  std::vector<Move> quiet;
  std::size_t at = visited_ - 1;
  for (; at != 0 && visits_[at].move.isReversible(); at = visits_[at].parent) {
    quiet.push_back(visits_[at].move);
  }
  const Position& first = visits_[at].position;
  Game game(under, counterpart(first, *rules_, under).value_or(first));
  for (; !quiet.empty(); quiet.pop_back()) game.play(quiet.back());
  return game;
}

}  // namespace morris
