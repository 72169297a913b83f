#include "claims/pace_search.h"

#include "game/stretch.h"

namespace morris {

// Each ply comes nearer the end, so only a position from before the move could be repeated.
Worth PaceSearch::sharpened(const Game& game, const ValuedMove& valued) {
  const Worth worth = valued.value;
  if (!worth.mayTakeLonger() || !worth.isDecided() || game.quietPlies() > 0) return worth;
  const bool isProved =
      keepsPace(play(game.rules(), game.position(), valued.move), game.quietPliesAfter(valued.move),
                valued.tableValue.forNextMover());
  return isProved ? valued.tableValue : worth;
}

bool PaceSearch::keepsPace(const Position& position, int clock, Value value) {
  const Rules& rules = oracle_.rules();
  const Sector sector = Sector::of(position);
  if (value.plies <= pliesWithinLimit(rules, sector, clock)) return true;
  if (clock >= limitIn(rules, sector) || known_.size() >= oracle_.searchLimit()) return false;
  oracle_.threads.stopIfAsked();
  Clocks& known = known_[position.canonical(rules.board)];
  if (clock <= known.proved || clock >= known.failed) return clock <= known.proved;

  const std::vector<Move> moves = movesByRank(rules, position);
  const auto leadsOn = [&](Move move) {
    const Position next = play(rules, position, move);
    const int nextClock = move.clockAfter(clock);
    // The search for a value is shorter if it need not tell apart those that do not matter.
    const Value tooLittle =
        value.isWin() ? value.justWorse()
                      : Value::loss(pliesWithinLimit(rules, Sector::of(next), nextClock) + 1);
    if (tooLittle >= value) return true;
    const Value own = oracle_.tables().value(position, move, {tooLittle, value});
    return own <= tooLittle ? value.isLoss() : keepsPace(next, nextClock, own.forNextMover());
  };
  const bool holds =
      value.isWin() ? std::ranges::any_of(moves, leadsOn) : std::ranges::all_of(moves, leadsOn);
  (holds ? known.proved : known.failed) = clock;
  return holds;
}

}  // namespace morris
