#include "notation/snapshot.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "game/bans.h"

namespace morris {
namespace {

constexpr int maxCount = 1'000'000;

Position positionOf(const Rules& rules, const Snapshot& given, Colour toMove) {
  Position position =
      Position::of(given.white, given.black, given.whiteHand, given.blackHand, toMove);
  position.ban(Colour::white) = given.whiteBack;
  position.ban(Colour::black) = given.blackBack;
  return withLiveBans(rules, position);
}

Situation gameWith(const Rules& rules, const Snapshot& given, Colour toMove) {
  Setup setup = Setup::of(positionOf(rules, given, toMove));
  // A position would wrap a count that is far too large.
  setup.whiteHand = given.whiteHand;
  setup.blackHand = given.blackHand;
  return {.game = Game(rules, Setups(rules).complete(setup), given.clock)};
}

/// Sanmill ends a game before the turn passes, so the side that it names may be the winner.
std::optional<Situation> finishedGame(const Rules& rules, const Snapshot& given) {
  // A double mill takes its second man even if the first has ended the game.
  if (rules.mostTaken() > 1 && given.owes > 0 && !given.saysOver) return std::nullopt;
  for (const Colour loser : {given.toMove, opposite(given.toMove)}) {
    const auto ending = endingOf(rules, positionOf(rules, given, loser));
    if (ending && (given.saysOver || ending == Ending::tooFewMen))
      return gameWith(rules, given, loser);
  }
  return std::nullopt;
}

Situation gameUnderWay(const Rules& rules, const Snapshot& given) {
  if (given.owes == 0) return gameWith(rules, given, given.toMove);
  if (given.owes > rules.mostTaken()) {
    throw InputError(fmt::format("{} owed, and under these rules a move takes at most {}",
                                 counted(given.owes, "capture is", "captures are"),
                                 counted(rules.mostTaken(), "man", "men")));
  }
  return situationOwing(rules, positionOf(rules, given, given.toMove), given.owes);
}

}  // namespace

Situation Snapshot::situation(const Rules& rules) const {
  const auto finished = finishedGame(rules, *this);
  Situation result = finished ? *finished : gameUnderWay(rules, *this);
  result.firstNumber = moveNumber;
  if (saysOver && !result.game.ending()) {
    result.remarks.emplace_back("the FEN says that the game is over, but by the rules it goes on");
  }
  return result;
}

int countIn(std::string_view field, std::string_view name) {
  const auto number = parseInteger(field);
  if (number && *number >= 0 && *number <= maxCount) return static_cast<int>(*number);
  throw InputError(fmt::format("{} must be a count, not {}", name, quote(field)));
}

void readRings(const Board& board, std::string_view field, const RingSigns& signs, Snapshot& into) {
  constexpr std::size_t stride = 9;
  if (field.size() != 3 * stride - 1 || field[stride - 1] != '/' || field[2 * stride - 1] != '/')
    throw InputError("the board must be three rings of eight points, separated by /");
  for (std::size_t at = 0; at < field.size(); ++at) {
    if (at % stride == stride - 1 || field[at] == signs.empty) continue;
    const std::string_view name = signs.rings.at(at / stride).at(at % stride);
    if (signs.marked.find(field[at]) != std::string_view::npos) {
      throw InputError(
          fmt::format("{} is marked ({}), and these rules have no marked points", name, field[at]));
    }
    if (field[at] != signs.white && field[at] != signs.black) {
      throw InputError(fmt::format("{} must be {}, {} or {}, not {}", name, signs.white,
                                   signs.black, signs.empty, quote(field.substr(at, 1))));
    }
    (field[at] == signs.white ? into.white : into.black) |= only(board.find(name).value_or(0));
  }
}

}  // namespace morris
