#pragma once

#include <functional>

#include "game/moves.h"
#include "solve/sector/passes/engine.h"

namespace morris {

/// Turns the score of the best move in a position with a ban into its entry, as the change of sides
/// does for any other.
class OwnScore {
 public:
  /// Tells whether the limit draws a position whose stretch is too long for a score.
  using IsDrawn = std::function<bool(const Position&)>;

  OwnScore(const Engine& engine, Sector sector, const IsDrawn& isDrawn)
      : board_(engine.layout.board),
        sector_(sector),
        limit_(engine.tables.stretchLimit(sector)),
        ifBlocked_(scoreOf(finalValue(engine.rules, Ending::noMove))),
        isDrawn_(isDrawn) {}

  /// The men and the bans are in the solver's numbering.
  Score of(Score best, PointSet mover, PointSet waiting, Ban moverBan, Ban waitingBan) const {
    if (best == 0) return forPreviousMover(ifBlocked_);
    if (!limit_) return forPreviousMover(best);
    const Score own = aged(best, *limit_);
    const Score entry = forPreviousMover(own);
    if (!isDeep(forNextMover(entry)) || limit_ == Value::endless) [[likely]]
      return entry;
    Position position = sector_.position(mover, waiting, Colour::white);
    position.moverBan = moverBan;
    position.waitingBan = waitingBan;
    return isDrawn_(position.image(board_.toPoints)) ? drawScore : entry;
  }

 private:
  const SplitBoard& board_;
  Sector sector_;
  std::optional<int> limit_;
  Score ifBlocked_;
  const IsDrawn& isDrawn_;
};

}  // namespace morris
