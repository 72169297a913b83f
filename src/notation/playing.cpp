#include "notation/playing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/refusal_text.h"

namespace morris {
namespace {

/// Whether the move is legal as far as it goes, and has a man still to take.
bool canBegin(const Game& game, Move move) {
  const auto refusal = refusalOf(game.rules(), game.position(), move);
  return !game.ending() && refusal && refusal->reason == Refusal::Reason::captureMissing;
}

int numberOf(const Game& game, const TypedMove& typed, bool passesFirst = false) {
  return typed.number.value_or(static_cast<int>(game.moves().size()) + (passesFirst ? 2 : 1));
}

/// Throws InputError where checkNumber() does.
std::optional<std::string> remarkOnNumber(const Game& game, const TypedMove& typed) {
  const bool passes = impliesPass(game, typed);
  const Colour mover = passes ? opposite(game.position().toMove) : game.position().toMove;
  if (typed.numberedFor.value_or(mover) == mover) return std::nullopt;
  const std::string clash =
      fmt::format("move {}, {}, is numbered as {}'s", numberOf(game, typed, passes),
                  quote(typed.text), playerName(opposite(mover)));
  if (mover == Colour::white) throw InputError(clash + ", but White is to move");
  return clash + ", and is read as Black's, whose turn it is";
}

}  // namespace

bool impliesPass(const Game& game, const TypedMove& typed) {
  return game.rules().passes() && typed.problem.empty() && !typed.move.isPass() &&
         legalMoves(game.rules(), game.position()).contains(Move::pass());
}

void playMove(Game& game, const TypedMove& typed) {
  if (impliesPass(game, typed) && !game.ending()) game.play(Move::pass());
  const std::vector<Move> legal = game.legalMoves();
  // The list has its men in an order in which they can be taken.
  if (const auto own = std::ranges::find(legal, typed.move);
      typed.problem.empty() && own != legal.end()) {
    game.play(*own);
    return;
  }
  throw InputError(fmt::format(
      "move {}, {} by {}, is illegal: {}{}", numberOf(game, typed), quote(typed.text),
      playerName(game.position().toMove),
      typed.problem.empty() ? whyIllegal(game, typed.move) : typed.problem,
      legal.empty() ? "" : ". The legal moves are " + moveNames(game.rules().board, legal)));
}

void playMove(Situation& situation, TypedMove typed, bool isLast) {
  Game& game = situation.game;
  const Rules& rules = game.rules();
  if (impliesPass(game, typed)) playMove(situation, {}, false);
  if (const Turn turn = game.turn(); turn.owesCapture()) {
    const std::vector<Move> ways = turn.moves(rules);
    const Move rest = std::exchange(typed.move, turn.whole(typed.move));
    const bool goesOn =
        std::ranges::count(ways, typed.move) > 0 || (isLast && canBegin(game, typed.move));
    if (!typed.problem.empty() || !rest.isCapture() || turn.rest(typed.move) != rest || !goesOn) {
      throw InputError(
          fmt::format("move {}, {}, is illegal: {} owes a capture. The legal moves are {}",
                      numberOf(game, typed), quote(typed.text), playerName(game.position().toMove),
                      moveNames(rules.board, turn.rests(ways))));
    }
  }
  for (auto ending = game.ending(); ending && isDrawRule(*ending); ending = game.ending()) {
    situation.passedDraws.push_back({.plies = game.moves().size(), .rule = *ending});
    game.waive(*ending);
  }
  if (isLast && typed.problem.empty() && canBegin(game, typed.move)) {
    game.begin(typed.move);
  } else {
    playMove(game, typed);
  }
}

void playMoves(Game& game, std::string_view text) {
  for (const TypedMove& typed : readMoves(game.rules().board, text)) {
    remarkOnNumber(game, typed);  // for its error, since a bare game keeps no remarks
    playMove(game, typed);
  }
}

void checkNumber(Situation& situation, const TypedMove& typed) {
  const auto remark = remarkOnNumber(situation.game, typed);
  if (remark && !std::exchange(situation.isMisnumbered, true)) situation.remarks.push_back(*remark);
}

void playMoves(Situation& situation, std::string_view text) {
  const Board& board = situation.game.rules().board;
  const std::vector<std::string> words = moveWords(text);
  const PointStyle style = pointStyleOf(words);
  if (style == PointStyle::numbers) situation.remarks.push_back(numberingRemark(board));
  const std::vector<TypedMove> moves = readMoves(board, words, style);
  for (const TypedMove& typed : moves) {
    checkNumber(situation, typed);
    playMove(situation, typed, &typed == &moves.back());
  }
}

Situation startFor(const Rules& rules, std::span<const TypedMove> moves) {
  const bool blackBegins = !moves.empty() && moves.front().numberedFor == Colour::black;
  return {.game = Game(rules, blackBegins ? startByBlack(rules) : Position::start(rules))};
}

}  // namespace morris
