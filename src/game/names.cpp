#include "game/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "game/sector.h"

namespace morris {
namespace {

/// " in 9 plies", or nothing.
std::string lengthText(Worth value) {
  const auto plies = value.plies();
  return plies ? fmt::format(" in {}{}", pliesText(*plies), orMore(value)) : "";
}

}  // namespace

std::string_view colourName(Colour colour) { return colour == Colour::white ? "white" : "black"; }

std::string_view playerName(Colour colour) { return colour == Colour::white ? "White" : "Black"; }

std::string_view outcomeName(Outcome outcome) {
  if (outcome == Outcome::draw) return "draw";
  return outcome == Outcome::win ? "win" : "loss";
}

std::string headingText(const Rules& rules) {
  return printable(fmt::format("{} ({})", rules.title, rules.label()));
}

std::vector<std::string> namesOf(const Board& board, PointSet set) {
  return mapped(PointsOf(set), [&](Point point) { return board.name(point); });
}

std::string pointNames(const Board& board, PointSet set, std::string_view separator) {
  return joined(namesOf(board, set), separator);
}

std::vector<std::string> positionCells(const Board& board, const Position& position) {
  return {pointNames(board, position.men(Colour::white)),
          pointNames(board, position.men(Colour::black)),
          std::to_string(position.hand(Colour::white)),
          std::to_string(position.hand(Colour::black)), std::string(colourName(position.toMove))};
}

std::string positionText(const Board& board, const Position& position) {
  std::string text;
  for (const Colour colour : {Colour::white, Colour::black}) {
    text += playerName(colour);
    if (position.men(colour) != 0) text += " " + pointNames(board, position.men(colour));
    if (position.hand(colour) > 0) text += fmt::format(" ({} in hand)", position.hand(colour));
    if (position.ban(colour)) text += ", barred from " + banName(board, position.ban(colour));
    text += "; ";
  }
  return text + turnText({position});
}

std::string handsText(const Position& position) {
  if (position.inHand() == 0) return "";
  return fmt::format("In hand: White {}, Black {}", position.hand(Colour::white),
                     position.hand(Colour::black));
}

std::string banName(const Board& board, Ban ban) {
  return ban ? moveName(board, Move::barredBy(ban)) : "";
}

std::vector<std::string> notesOn(const Board& board, const Position& position) {
  std::vector<std::string> notes;
  if (position.inHand() > 0) notes.push_back(handsText(position));
  for (const Colour side : bothColours) {
    if (const Ban ban = position.ban(side))
      notes.push_back(fmt::format("{} may not play {}", playerName(side), banName(board, ban)));
  }
  return notes;
}

std::string turnText(const Turn& turn) {
  return fmt::format("{} to {}", playerName(turn.position.toMove),
                     turn.owesCapture() ? "take a man" : "move");
}

std::string moveName(const Board& board, Move move) {
  if (move.isPass()) return "pass";
  std::string name = move.isStep() ? board.name(move.from) + "-" : "";
  if (move.to != noPoint) name += board.name(move.to);
  for (const Point man : {move.taken, move.alsoTaken}) {
    if (man != noPoint) name += "x" + board.name(man);
  }
  return name;
}

std::vector<std::string> namesOf(const Board& board, std::span<const Move> moves) {
  return mapped(moves, [&](Move move) { return moveName(board, move); });
}

std::string moveNames(const Board& board, std::span<const Move> moves) {
  return joined(moves, [&](Move move) { return moveName(board, move); }, " ");
}

std::string whereText(const Board& board, std::span<const Move> moves) {
  return moves.empty() ? "at the start" : "after " + moveNames(board, moves);
}

std::string outcomeText(Worth value) {
  return fmt::format("{}{}", outcomeName(value.bound().outcome),
                     value.isDecided() ? "" : " or draw");
}

std::string_view outcomeCell(Worth value) {
  return value.isDecided() ? outcomeName(value.least()) : "";
}

std::string_view orMore(Worth value) { return value.mayTakeLonger() ? " or more" : ""; }

std::string valueText(Worth value) { return outcomeText(value) + lengthText(value); }

std::string valueText(Stretch stretch) {
  if (stretch.isDraw()) return "draw";
  return fmt::format("{} with a stretch of {}", outcomeName(stretch.outcome),
                     pliesText(stretch.plies));
}

std::string playerWords(Worth value) {
  if (!value.hasWinner()) return value.isDraw() ? "draws" : outcomeText(value);
  return (value.isWin() ? "wins" : "loses") + lengthText(value);
}

std::string resultText(Worth value, Colour toMove) {
  if (!value.isDecided()) return fmt::format("{} for {}", outcomeText(value), playerName(toMove));
  if (value.isDraw()) return "draw";
  const std::string_view winner = playerName(value.isWin() ? toMove : opposite(toMove));
  if (value.plies() == 0) return fmt::format("{} has won", winner);
  return fmt::format("{} wins{}", winner, lengthText(value));
}

std::string_view doubtText(Doubt doubt) {
  if (doubt == Doubt::noLengths) return "the clock or a repetition could make a draw";
  return doubt == Doubt::limitTables ? "the tables for the move limit are missing"
                                     : "the search for repetitions reached its limit";
}

std::string_view drawRuleName(Ending draw) {
  return draw == Ending::repetition ? "repetition" : "the move limit";
}

std::string limitsText(const Rules& rules) {
  const auto [first, last] = std::pair(rules.firstLimit(), rules.lastLimit());
  if (first == last) return pliesText(last.value_or(0));
  const std::string inEndgame = pliesText(last.value_or(0)) + " once a side has three men";
  return first ? fmt::format("{} ({})", pliesText(*first), inEndgame) : inEndgame;
}

std::string passedDrawText(Ending draw) {
  return fmt::format("play went on past a draw by {}, so the values are without that rule",
                     drawRuleName(draw));
}

std::string endingText(const Rules& rules, const Position& position, Ending ending) {
  const std::string_view mover = playerName(position.toMove);
  const std::string_view other = playerName(opposite(position.toMove));
  switch (ending) {
    case Ending::line:
      return fmt::format("{} wins with the line {}", other,
                         pointNames(rules.board, winningLine(rules, position)));
    case Ending::tooFewMen:
      return fmt::format("{} wins: {} has fewer than {} men", other, mover, fewestMen);
    case Ending::repetition:
      return fmt::format("Draw by repetition: the position has occurred {} times",
                         rules.repetitions.value_or(0));
    case Ending::moveLimit:
      return fmt::format(
          "Draw by the move limit: {} with no placement or capture{}",
          pliesText(limitAt(rules, position).value_or(0)),
          limitAt(rules, position) != rules.moveLimit ? ", and a side has three men" : "");
    case Ending::noMove:
    case Ending::fullBoard:
      break;
  }
  if (finalValue(rules, ending).isLoss())
    return fmt::format("{} wins: {} has no move", other, mover);
  if (ending == Ending::fullBoard) return "Draw: the board is full";
  if (rules.passes()) return "Draw: neither side can move";
  if (rules.moving == Moving::none && position.inHand() == 0) {
    return "Draw: all the men are placed, and they do not move";
  }
  return fmt::format("Draw: {} has no move", mover);
}

}  // namespace morris
