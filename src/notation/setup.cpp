#include "notation/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "game/moves.h"
#include "game/sector.h"
#include "notation/names.h"

namespace morris {
namespace {

void checkMen(const Rules& rules, Colour colour, PointSet men, std::optional<int> hand) {
  const std::string_view player = playerName(colour);
  if (hand && *hand < 0) {
    throw InputError(fmt::format("{} cannot have {} men in hand", player, *hand));
  }
  if (hand.value_or(0) <= rules.men - sizeOf(men)) return;
  throw InputError(fmt::format(
      "{} has too many men: {} on the board{}, and the game has {} a side", player, sizeOf(men),
      hand.value_or(0) > 0 ? fmt::format(" and {} in hand", hand.value_or(0)) : "", rules.men));
}

std::set<Sector> possibleSectors(const Rules& rules) {
  std::set<Sector> sectors;
  for (const Sector sector : sectorsOf(rules)) {
    sectors.insert(sector);
    Sector ended = sector.afterQuietMove();
    if (rules.captures() && ended.waiting >= 3 && ended.mover + ended.moverHand == fewestMen) {
      --ended.mover;
      sectors.insert(ended);
    }
  }
  return sectors;
}

std::vector<Position> fittingPositions(const std::set<Sector>& sectors, const Setup& setup) {
  std::vector<Position> positions;
  for (const Colour toMove : {Colour::white, Colour::black}) {
    const PointSet mover = toMove == Colour::white ? setup.white : setup.black;
    const PointSet waiting = mover ^ setup.white ^ setup.black;
    const auto end = sectors.lower_bound({.mover = sizeOf(mover), .waiting = sizeOf(waiting) + 1});
    for (auto next = sectors.lower_bound({.mover = sizeOf(mover), .waiting = sizeOf(waiting)});
         next != end; ++next) {
      const Sector sector = *next;
      Position position = sector.position(mover, waiting);
      if (sector.isPlacing() && position.toMove != toMove) continue;
      position.toMove = toMove;
      const auto handFits = [&](std::optional<int> hand, Colour colour) {
        return !hand || *hand == position.hand(colour);
      };
      if (setup.toMove.value_or(toMove) == toMove && handFits(setup.whiteHand, Colour::white) &&
          handFits(setup.blackHand, Colour::black)) {
        positions.push_back(position);
      }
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
  throw InputError("more than one position has these men; add " + listed(missing, "and"));
}

}  // namespace

Setups::Setups(const Rules& rules) : rules_(rules), sectors_(possibleSectors(rules)) {}

Position Setups::complete(const Setup& setup, const SetupNames& names) const {
  if (const PointSet shared = setup.white & setup.black; shared != 0) {
    throw InputError(fmt::format("two men stand on {}", rules_.board.name(lowestOf(shared))));
  }
  checkMen(rules_, Colour::white, setup.white, setup.whiteHand);
  checkMen(rules_, Colour::black, setup.black, setup.blackHand);
  std::vector<Position> positions = fittingPositions(sectors_, setup);
  if (positions.empty()) {
    throw InputError(fmt::format("these numbers of men cannot arise in {}: {}",
                                 printable(rules_.label()), describe(setup)));
  }
  const Position first = positions.front();
  std::erase_if(positions, [&](const Position& position) { return !isPossible(rules_, position); });
  if (positions.empty()) {
    throw InputError(fmt::format("{} is to move but has a winning line already ({})",
                                 playerName(first.toMove),
                                 pointNames(rules_.board, rules_.board.inLines(first.mover))));
  }
  // Where men never move, the turn after the last placement is always White's.
  if (rules_.moving == Moving::none && positions.size() > 1) {
    std::erase_if(positions, [](const Position& position) {
      return !position.isPlacing() && position.toMove == Colour::black;
    });
  }
  if (positions.size() > 1) refuseAsAmbiguous(positions, names);
  return positions.front();
}

Colour parseColour(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word == "white" || word == "w") return Colour::white;
  if (word == "black" || word == "b") return Colour::black;
  throw InputError(fmt::format("a side is white or black, not {}", quote(text)));
}

}  // namespace morris
