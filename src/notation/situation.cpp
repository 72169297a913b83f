#include "notation/situation.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "notation/names.h"

namespace morris {

Position Situation::shown() const {
  if (!owing) return game.position();
  const Position after = morris::play(game.position(), *owing);
  return {.mover = after.waiting,
          .waiting = after.mover,
          .moverHand = after.waitingHand,
          .waitingHand = after.moverHand,
          .toMove = game.position().toMove};
}

void Situation::play(TypedMove typed) {
  const Rules& rules = game.rules();
  if (owing) {
    const PointSet removable = removableMen(rules, game.position().waiting);
    const Move move = typed.move;
    if (move.to != noPoint || !move.isCapture() || !contains(removable, move.taken)) {
      throw InputError(fmt::format(
          "move {}, {}, is illegal: {} owes a capture. The legal moves are x{}",
          game.moves().size() + 1, quote(typed.text), playerName(game.position().toMove),
          pointNames(rules.board, removable, " x")));
    }
    typed.move = owing->taking(move.taken);
    owing.reset();
  }
  playMove(game, typed);
}

void Situation::play(std::string_view text) {
  const std::vector<std::string> words = moveWords(text);
  for (const TypedMove& typed : readMoves(game.rules().board, words, pointStyleOf(words))) {
    play(typed);
  }
}

}  // namespace morris
