#include "notation/move_text.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "notation/names.h"

namespace morris {
namespace {

Point parsePoint(const Board& board, std::string_view name) {
  const auto point = board.find(name);
  if (!point) throw InputError(fmt::format("the board has no point {}", quote(name)));
  return *point;
}

}  // namespace

PointSet parsePoints(const Board& board, std::string_view text) {
  PointSet set = 0;
  for (const std::string& name : splitWords(lowercase(text))) {
    const Point point = parsePoint(board, name);
    if (contains(set, point)) throw InputError(fmt::format("two men stand on {}", name));
    set |= only(point);
  }
  return set;
}

Move parseMove(const Board& board, std::string_view text) {
  std::string rest = lowercase(trim(text));
  Move move = Move::place(noPoint);
  if (const std::size_t cross = rest.find('x', 2); cross != std::string::npos) {
    move.taken = parsePoint(board, rest.substr(cross + 1));
    rest.resize(cross);
  }
  if (const std::size_t dash = rest.find('-'); dash != std::string::npos) {
    move.from = parsePoint(board, rest.substr(0, dash));
    rest.erase(0, dash + 1);
  }
  move.to = parsePoint(board, rest);
  return move;
}

void playMoves(Game& game, std::string_view text) {
  const Board& board = game.rules().board;
  for (const std::string& word : splitWords(text)) {
    const Move move = parseMove(board, word);
    const MoveList legal = game.legalMoves();
    if (!legal.contains(move)) {
      throw InputError(fmt::format("move {}, {}, is illegal; the legal moves are {}",
                                   game.moves().size() + 1, quote(word), moveNames(board, legal)));
    }
    game.play(move);
  }
}

}  // namespace morris
