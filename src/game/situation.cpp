#include "game/situation.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "game/bans.h"
#include "game/names.h"
#include "game/setup.h"

namespace morris {
namespace {

/// The moves that could have put one of the mover's men in a mill, the likeliest first, and
/// last those that have already taken the first of two men.
std::vector<Move> movesBackFrom(const Rules& rules, const Position& shown) {
  const PointSet empty = rules.board.points() & ~shown.occupied();
  const PointSet inMills = rules.inLines(shown.mover, shown.toMove);
  std::vector<Move> moves;
  for (const Point to : PointsOf(inMills)) {
    for (const Point from : PointsOf(empty)) moves.push_back(Move::step(from, to));
  }
  // With both hands empty, it was a step, or else the game's last placement.
  const bool whiteEnds = rules.whitesLeadInHand() > 0;
  if (shown.inHand() > 0 || !rules.placesFirst() || whiteEnds == (shown.toMove == Colour::white)) {
    const std::vector<Move> placements = mapped(PointsOf(inMills), Move::place);
    moves.insert(shown.inHand() > 0 ? moves.begin() : moves.end(), placements.begin(),
                 placements.end());
  }
  for (const Move move : rules.mostTaken() > 1 ? moves : std::vector<Move>()) {
    for (const Point man : PointsOf(empty & ~setOf(move.from))) moves.push_back(move.taking(man));
  }
  return moves;
}

/// Undoes Turn::shown().
Position takenBack(Position shown, Move begun) {
  shown.mover ^= setOf(begun.from) | only(begun.to);
  shown.waiting |= begun.victims();
  shown.moverBan = {};
  shown.moverHand += begun.isPlacement() ? 1 : 0;
  return shown;
}

}  // namespace

Situation Situation::first() const {
  Situation start = *this;
  while (!start.game.moves().empty()) start.game.undo();
  start.game.begin(guess);
  return start;
}

void Situation::undo() {
  if (!owesCapture()) game.undo();
  game.begin(game.moves().empty() ? guess : std::nullopt);
}

Situation situationOwing(const Rules& rules, const Position& shown, int owes) {
  const Colour toMove = shown.toMove;
  const std::string_view player = playerName(toMove);
  if (rules.inLines(shown.mover, toMove) == 0) {
    throw InputError(fmt::format("{} owes a capture but has no mill", player));
  }
  std::optional<InputError> refusal;
  for (const Move begun : movesBackFrom(rules, shown)) {
    const Position before = takenBack(shown, begun);
    const bool hasTheBans = play(rules, before, begun).waitingBan == shown.moverBan &&
                            withLiveBans(rules, before) == before;
    if (!hasTheBans || Turn{before, begun}.menOwed(rules) != owes) continue;
    try {
      const Position start = Setups(rules).complete(Setup::of(before));
      return Situation{.game = Game(rules, start), .guess = begun}.first();
    } catch (const InputError& error) {
      if (!refusal && shown.inHand() > 0) refusal = error;
    }
  }
  if (refusal) throw InputError(*refusal);
  if (isDecided(rules, Sector::of(shown)))
    throw InputError("a capture is owed in a game that is over");
  throw InputError(fmt::format("{} owes a capture, but no move can have closed the mill", player));
}

}  // namespace morris
