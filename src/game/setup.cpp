#include "game/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "game/bans.h"
#include "game/moves.h"
#include "game/names.h"

namespace morris {
namespace {

/// A search of more plies would take seconds.
constexpr int mostPliesToTables = 4;

void checkMen(const Rules& rules, Colour colour, PointSet men, std::optional<int> hand) {
  const std::string_view player = playerName(colour);
  if (hand && *hand < 0) {
    throw InputError(fmt::format("{} cannot have {} men in hand", player, *hand));
  }
  if (hand.value_or(0) <= rules.menOf(colour) - sizeOf(men)) return;
  const bool isEven = rules.men == rules.menOf(Colour::black);
  throw InputError(fmt::format(
      "{} has too many men: {} on the board{}, and the game has {} {}", player, sizeOf(men),
      hand.value_or(0) > 0 ? fmt::format(" and {} in hand", hand.value_or(0)) : "",
      rules.menOf(colour), isEven ? "a side" : fmt::format("for {}", player)));
}

std::vector<Position> fittingPositions(const Turns& turns, const Setup& setup) {
  std::vector<Position> positions;
  for (const Colour toMove : bothColours) {
    const PointSet mover = toMove == Colour::white ? setup.white : setup.black;
    const PointSet waiting = mover ^ setup.white ^ setup.black;
    const auto end = turns.lower_bound({.mover = sizeOf(mover), .waiting = sizeOf(waiting) + 1});
    for (auto next = turns.lower_bound({.mover = sizeOf(mover), .waiting = sizeOf(waiting)});
         next != end; ++next) {
      const Position position = next->first.position(mover, waiting, toMove);
      if (next->second.contains(toMove) && setup.fitsTurn(position)) positions.push_back(position);
    }
  }
  return positions;
}

std::string describe(const Setup& setup) {
  const auto side = [](Colour colour, PointSet men, std::optional<int> hand) {
    return fmt::format("{} with {} on the board{}", playerName(colour),
                       counted(sizeOf(men), "man", "men"),
                       hand ? fmt::format(" and {} in hand", *hand) : "");
  };
  std::string text = side(Colour::white, setup.white, setup.whiteHand) + ", " +
                     side(Colour::black, setup.black, setup.blackHand);
  if (setup.toMove) text += fmt::format(", {} to move", playerName(*setup.toMove));
  return text;
}

[[noreturn]] void refuseAsAmbiguous(const std::vector<Position>& positions,
                                    const SetupNames& names) {
  std::vector<std::string> missing;
  const auto askIfOpen = [&](std::string_view name, auto part) {
    const auto differs = [&](const Position& other) { return part(other) != part(positions[0]); };
    if (std::ranges::any_of(positions, differs)) missing.emplace_back(name);
  };
  askIfOpen(names.whiteHand, [](const Position& position) { return position.hand(Colour::white); });
  askIfOpen(names.blackHand, [](const Position& position) { return position.hand(Colour::black); });
  askIfOpen(names.toMove, [](const Position& position) { return position.toMove; });
  const auto placed = std::ranges::count_if(
      positions, [](const Position& position) { return position.inHand() == 0; });
  std::string advice = "more than one position has these men; add " + listed(missing, "and");
  if (placed > 0 && placed < std::ssize(positions)) {
    advice += fmt::format("; if all the men are placed, `{}{}` is enough", names.placed,
                          placed > 1 ? names.whiteToMove : "");
  }
  throw InputError(advice);
}

bool sidesAreAlike(const Rules& rules) {
  return !rules.coloursMatter() && rules.men == rules.menOf(Colour::black) &&
         rules.whitesLeadInHand() == 0;
}

/// The tables hold the empty board only with its ban, which the moves apply only to White.
bool escapesBan(const Rules& rules, const Position& position) {
  return rules.firstManNotOn != 0 && position.toMove == Colour::black &&
         Sector::of(position) == Sector::of(Position::start(rules));
}

Position withBansOf(const Rules& rules, const Setup& setup, Position position) {
  position.ban(Colour::white) = setup.whiteBan;
  position.ban(Colour::black) = setup.blackBan;
  if (!position.hasBan()) return position;
  const Position live = withLiveBans(rules, position);
  for (const Colour side : bothColours) {
    if (live.ban(side) == position.ban(side)) continue;
    throw InputError(fmt::format("{} cannot be barred from {}: {}", playerName(side),
                                 banName(rules.board, position.ban(side)),
                                 rules.hasBans()
                                     ? "that is not a step from mill to mill for this side"
                                     : R"(only mill_to_mill = "no_return" bars a step)"));
  }
  return live;
}

}  // namespace

bool Setup::fitsTurn(const Position& position) const {
  const auto handFits = [&](std::optional<int> hand, Colour colour) {
    return !hand || *hand == position.hand(colour);
  };
  return handFits(whiteHand, Colour::white) && handFits(blackHand, Colour::black) &&
         toMove.value_or(position.toMove) == position.toMove;
}

Setups::Setups(const Rules& rules)
    : rules_(rules), inPlay_(turnsInPlay(rules)), inTables_(turnsOf(rules)) {}

bool Setups::isNearTables(const Position& position) const {
  Sector sector = Sector::of(position);
  if (rules_.captures() && sector.waitingLeft() < fewestMen) return false;
  if (isDecided(rules_, sector)) return sector.moverLeft() >= fewestMen - rules_.mostTaken();
  // A search is sure to end only where every move places a man.
  const bool canSearch = rules_.captures() && rules_.placesFirst() && !rules_.coloursMatter();
  Colour toMove = position.toMove;
  for (int plies = 0; plies <= (canSearch ? mostPliesToTables : 0); ++plies) {
    if (inTables_.contains(sector) && inTables_.at(sector).contains(toMove)) return true;
    sector = sector.after(sector.moverHand > 0 ? Action::place : Action::step);
    toMove = opposite(toMove);
  }
  return false;
}

std::vector<Position> Setups::positionsNearTables(const Setup& setup) const {
  std::vector<Position> positions;
  if (!setup.whiteHand || !setup.blackHand) return positions;
  std::optional<Colour> toMove = setup.toMove;
  if (!toMove && rules_.placesFirst()) {
    const int lead = rules_.whitesLeadInHand();
    toMove = *setup.whiteHand - lead < *setup.blackHand ? Colour::black : Colour::white;
  }
  for (const Colour side : bothColours) {
    const Position position =
        Position::of(setup.white, setup.black, *setup.whiteHand, *setup.blackHand, side);
    if (toMove.value_or(side) == side && isNearTables(position)) positions.push_back(position);
  }
  return positions;
}

std::vector<Position> Setups::ifWhiteBegan(const Setup& setup) const {
  const std::vector<Position> positions = fittingPositions(inPlay_, setup);
  return positions.empty() ? positionsNearTables(setup) : positions;
}

std::vector<Position> Setups::ifBlackBegan(const Setup& setup) const {
  if (!sidesAreAlike(rules_)) return {};
  Setup exchanged = {.white = setup.black,
                     .black = setup.white,
                     .whiteHand = setup.blackHand,
                     .blackHand = setup.whiteHand};
  if (setup.toMove) exchanged.toMove = opposite(*setup.toMove);
  std::vector<Position> positions = ifWhiteBegan(exchanged);
  for (Position& position : positions) position.toMove = opposite(position.toMove);
  std::erase_if(positions, [&](const Position& position) { return escapesBan(rules_, position); });
  return positions;
}

Position Setups::complete(const Setup& setup, const SetupNames& names) const {
  if (const PointSet shared = setup.white & setup.black; shared != 0) {
    throw InputError(fmt::format("two men stand on {}", rules_.board.name(lowestOf(shared))));
  }
  checkMen(rules_, Colour::white, setup.white, setup.whiteHand);
  checkMen(rules_, Colour::black, setup.black, setup.blackHand);
  std::vector<Position> positions = ifWhiteBegan(setup);
  const bool whiteBegan = !positions.empty();
  if (!whiteBegan) positions = ifBlackBegan(setup);
  // From the men alone, a man left out is likelier than a game that Black began.
  const bool isSure = whiteBegan || setup.toMove || (setup.whiteHand && setup.blackHand);
  if (positions.empty() || !isSure) {
    throw InputError(fmt::format(
        "these numbers of men cannot arise in {}: {}{}", printable(rules_.label()), describe(setup),
        positions.empty() ? "" : fmt::format("; if Black began, add {}", names.toMove)));
  }
  const Position first = positions.front();
  std::erase_if(positions, [&](const Position& position) { return !isPossible(rules_, position); });
  if (positions.empty()) {
    throw InputError(
        fmt::format("{} is to move but has a winning line already ({})", playerName(first.toMove),
                    pointNames(rules_.board, rules_.inLines(first.mover, first.toMove))));
  }
  // Where men never move, the game stops at the turn after the last placement.
  if (rules_.moving == Moving::none && positions.size() > 1) {
    const bool whiteEnds = rules_.whitesLeadInHand() > 0 || !whiteBegan;
    std::erase_if(positions, [&](const Position& position) {
      return position.inHand() == 0 && (position.toMove == Colour::white) == whiteEnds;
    });
  }
  if (positions.size() > 1) refuseAsAmbiguous(positions, names);
  return withBansOf(rules_, setup, positions.front());
}

bool blackMayBegin(const Rules& rules) { return sidesAreAlike(rules) && rules.firstManNotOn == 0; }

Position startByBlack(const Rules& rules) {
  const int hand = rules.firstHand(Colour::black);
  if (blackMayBegin(rules))
    return Position::of(rules.whiteStartsOn, rules.blackStartsOn, hand, hand, Colour::black);
  throw InputError(fmt::format(
      "the first move is numbered as Black's, but the rules of {} need White to begin; exchange "
      "the colours",
      printable(rules.label())));
}

Colour parseColour(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word == "white" || word == "w") return Colour::white;
  if (word == "black" || word == "b") return Colour::black;
  throw InputError(fmt::format("a side is white or black, not {}", quote(text)));
}

}  // namespace morris
