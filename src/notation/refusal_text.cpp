#include "notation/refusal_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/names.h"

namespace morris {

std::string whyIllegal(const Game& game, Move move, const std::map<Point, std::string>& aliases) {
  using enum Refusal::Reason;
  const Rules& rules = game.rules();
  const Position& position = game.position();
  if (const auto ending = game.ending())
    return fmt::format("the game is over ({})", endingText(rules, position, *ending));
  const Refusal refusal = refusalOf(rules, position, move).value_or(Refusal{gameOver});
  const auto nameOf = [&](Point point) {
    return aliases.contains(point) ? aliases.at(point) : rules.board.name(point);
  };
  const std::string point = refusal.point == noPoint ? "" : nameOf(refusal.point);
  const std::string_view player = playerName(position.toMove);
  const std::string_view other = playerName(opposite(position.toMove));
  switch (refusal.reason) {
    case gameOver:
      return "the game is over";
    case nothingIsCaptured:
      return "nothing is captured in this game";
    case nobodyPasses:
      return "nobody passes in this game";
    case hasMove:
      return fmt::format("{} has a move", player);
    case captureAlone:
      return "a capture must follow the move that closes a mill";
    case stillPlacing:
      return fmt::format("{} has {} still to place", player,
                         counted(position.moverHand, "man", "men"));
    case handEmpty:
      return fmt::format("{} has no man left to place, so a move names two points", player);
    case noOwnMan:
      return fmt::format("{} has no man on {}", player, point);
    case occupied:
      return point + " is occupied";
    case bannedAtStart:
      return "the first man may not go on " + point;
    case closedToPlacing:
      return "no man may be placed on " + point;
    case outOfReach:
      return fmt::format("{} is not joined to {}{}", nameOf(move.from), point,
                         rules.moving == Moving::hop ? ", and there is no man to hop over" : "");
    case barred:
      return fmt::format(
          "the man on {} has just come from the mill on {}, and may not go straight back",
          nameOf(move.from), point);
    case noMill:
      return "it closes no mill, so it takes nothing";
    case tooManyTaken:
      return rules.mostTaken() == 1 && linesMade(rules, position, move) > 1
                 ? R"(it takes only one man, unless double_mill = "takes_two")"
                 : "it takes only one man";
    case noOtherMan:
      return fmt::format("{} has no man on {}", other, point);
    case safeInMill:
      return point + " is in a mill, where it is safe";
    case othersOutsideMills:
      return fmt::format("{} is in a mill, and {} has men that are not", point, other);
    case captureMissing:
      break;
  }
  const Move example = Turn{position, move}.moves(rules).at(0);
  return fmt::format("it closes {}, as in {}",
                     example.alsoTaken == noPoint ? "a mill, so it must take a man"
                                                  : "two mills, so it must take two men",
                     moveName(rules.board, example));
}

}  // namespace morris
