#include "notation/playing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"

namespace morris {
namespace {

std::optional<std::string> faultOfStep(const Rules& rules, const Position& position, Move move) {
  const Board& board = rules.board;
  const std::string_view player = playerName(position.toMove);
  if (move.isPass())
    return rules.passes() ? fmt::format("{} has a move", player) : "nobody passes in this game";
  if (move.to == noPoint) return "a capture must follow the move that closes a mill";
  if (move.isStep() && !rules.mayStep(position.moverHand)) {
    return fmt::format("{} has {} still to place", player,
                       counted(position.moverHand, "man", "men"));
  }
  if (!position.isPlacing() && move.isPlacement()) {
    return fmt::format("{} has no man left to place, so a move names two points", player);
  }
  if (move.isStep() && !contains(position.mover, move.from)) {
    return fmt::format("{} has no man on {}", player, board.name(move.from));
  }
  if (contains(position.occupied(), move.to)) return board.name(move.to) + " is occupied";
  if (position == Position::start(rules) && contains(rules.firstManNotOn, move.to)) {
    return "the first man may not go on " + board.name(move.to);
  }
  if (move.isPlacement() && contains(rules.noPlacingOn, move.to)) {
    return "no man may be placed on " + board.name(move.to);
  }
  if (move.isStep() && !contains(stepsFrom(rules, position, move.from), move.to)) {
    return fmt::format("{} is not joined to {}{}", board.name(move.from), board.name(move.to),
                       rules.moving == Moving::hop ? ", and there is no man to hop over" : "");
  }
  return std::nullopt;
}

/// Whether the move is legal as far as it goes, and has a man still to take.
bool isBegun(const Game& game, Move move) {
  const Rules& rules = game.rules();
  if (game.ending() || move.alsoTaken != noPoint) return false;
  return containsAll(removableMen(rules, game.position()), move.victims()) &&
         !completions(rules, game.position(), move).empty();
}

/// The move itself is legal, apart from the men that it takes.
std::string faultOfCapture(const Rules& rules, const Position& position, Move move) {
  const std::vector<Move> ways = completions(rules, position, move.takingNothing());
  if (linesMade(rules, position, move) == 0) return "it closes no mill, so it takes nothing";
  const std::string_view other = playerName(opposite(position.toMove));
  Position left = position;
  for (const Point man : {move.taken, move.alsoTaken}) {
    if (man == noPoint) break;
    const std::string name = rules.board.name(man);
    if (left != position && !ways.empty() && ways[0].alsoTaken == noPoint) {
      const bool wouldDo = rules.mostTaken() == 1 && linesMade(rules, position, move) > 1;
      return fmt::format("it takes only one man{}",
                         wouldDo ? R"(, unless double_mill = "takes_two")" : "");
    }
    if (!contains(left.waiting, man)) return fmt::format("{} has no man on {}", other, name);
    const PointSet removable = removableMen(rules, left);
    if (removable == 0) return name + " is in a mill, where it is safe";
    if (!contains(removable, man))
      return fmt::format("{} is in a mill, and {} has men that are not", name, other);
    left.waiting ^= only(man);
  }
  const Move example = completions(rules, position, move).at(0);
  return fmt::format("it closes {}, as in {}",
                     example.alsoTaken == noPoint ? "a mill, so it must take a man"
                                                  : "two mills, so it must take two men",
                     moveName(rules.board, example));
}

/// Throws InputError where checkNumber() does.
std::optional<std::string> remarkOnNumber(const Game& game, const TypedMove& typed) {
  const bool passes = impliesPass(game, typed);
  const Colour mover = passes ? opposite(game.position().toMove) : game.position().toMove;
  if (typed.numberedFor.value_or(mover) == mover) return std::nullopt;
  const std::string clash =
      fmt::format("move {}, {}, is numbered as {}'s", game.moves().size() + (passes ? 2 : 1),
                  quote(typed.text), playerName(opposite(mover)));
  if (mover == Colour::white) throw InputError(clash + ", but White is to move");
  return clash + ", and is read as Black's, whose turn it is";
}

}  // namespace

std::string whyIllegal(const Game& game, Move move) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  if (const auto ending = game.ending()) {
    return fmt::format("the game is over ({})", endingText(rules, position, *ending));
  }
  if (move.isCapture() && !rules.captures()) return "nothing is captured in this game";
  if (const auto fault = faultOfStep(rules, position, move)) return *fault;
  return faultOfCapture(rules, position, move);
}

bool impliesPass(const Game& game, const TypedMove& typed) {
  return game.rules().passes() && typed.problem.empty() && !typed.move.isPass() &&
         legalMoves(game.rules(), game.position()).contains(Move::pass());
}

void playMove(Game& game, const TypedMove& typed) {
  if (impliesPass(game, typed) && !game.ending()) game.play(Move::pass());
  const MoveList legal = game.legalMoves();
  const Move* found = std::ranges::find(legal, typed.move);
  if (typed.problem.empty() && found != legal.end()) {
    game.play(*found);  // with its men in an order in which they can be taken
    return;
  }
  throw InputError(fmt::format(
      "move {}, {} by {}, is illegal: {}{}", game.moves().size() + 1, quote(typed.text),
      playerName(game.position().toMove),
      typed.problem.empty() ? whyIllegal(game, typed.move) : typed.problem,
      legal.empty() ? "" : ". The legal moves are " + moveNames(game.rules().board, legal)));
}

void playMove(Situation& situation, TypedMove typed, bool isLast) {
  Game& game = situation.game;
  std::optional<Move>& owing = situation.owing;
  const Rules& rules = game.rules();
  if (impliesPass(game, typed)) playMove(situation, {}, false);
  if (owing) {
    const std::vector<Move> ways = completions(rules, game.position(), *owing);
    const Move rest = typed.move;
    typed.move = owing->isCapture() ? owing->taking(owing->taken, rest.taken)
                                    : owing->taking(rest.taken, rest.alsoTaken);
    const bool goesOn =
        std::ranges::count(ways, typed.move) > 0 || (isLast && isBegun(game, typed.move));
    if (!typed.problem.empty() || rest.to != noPoint || !rest.isCapture() || !goesOn ||
        typed.move.victims() != (owing->victims() | rest.victims())) {
      throw InputError(fmt::format(
          "move {}, {}, is illegal: {} owes a capture. The legal moves are {}",
          game.moves().size() + 1, quote(typed.text), playerName(game.position().toMove),
          joined(namesOf(rules.board, ways, owing))));
    }
    owing.reset();
  }
  for (auto ending = game.ending(); ending && isDrawRule(*ending); ending = game.ending()) {
    situation.passedDraws.push_back({.plies = game.moves().size(), .rule = *ending});
    game.waive(*ending);
  }
  if (isLast && typed.problem.empty() && isBegun(game, typed.move)) {
    owing = typed.move;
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
