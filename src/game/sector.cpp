#include "game/sector.h"

#include <fmt/format.h>

#include "base/text.h"

namespace morris {
namespace {

/// Adds every sector that the sides' men allow, with none in hand or with any number.
void addAll(Turns& turns, const Rules& rules, bool withHands) {
  const auto shares = [&](Colour colour) {
    std::vector<std::pair<int, int>> onBoardAndInHand;
    const int men = rules.menOf(colour);
    for (int left = rules.captures() ? fewestMen : men; left <= men; ++left) {
      const int most = withHands ? std::min(left, rules.firstHand(colour)) : 0;
      for (int hand = 0; hand <= most; ++hand) onBoardAndInHand.emplace_back(left - hand, hand);
    }
    return onBoardAndInHand;
  };
  for (const Colour colour : bothColours) {
    const auto others = shares(opposite(colour));
    for (const auto& [mover, moverHand] : shares(colour)) {
      for (const auto& [waiting, waitingHand] : others) {
        if (mover + waiting > rules.board.size()) continue;
        turns[{mover, waiting, moverHand, waitingHand}].insert(colour);
      }
    }
  }
}

bool canPass(const Rules& rules, Sector sector) {
  const int onBoard = sector.mover + sector.waiting;
  const bool isStart = sector == Sector::of(Position::start(rules));
  const PointSet closed = rules.noPlacingOn | (isStart ? rules.firstManNotOn : 0);
  return rules.passes() && onBoard < rules.board.size() &&
         (sector.moverHand == 0 || onBoard >= rules.board.size() - sizeOf(closed));
}

/// The order of format 1, on which the ids of exported rows and a database's signature depend.
auto placeInOrder(Sector sector) {
  if (sector.isPlacing()) return std::tuple(sector.inHand(), 0, 0, sector);
  return std::tuple(0, sector.mover + sector.waiting, std::min(sector.mover, sector.waiting),
                    sector.after(Action::step));
}

}  // namespace

std::string Sector::name() const {
  return fmt::format("{},{},{},{}", mover, waiting, moverHand, waitingHand);
}

bool canStep(const Rules& rules, Sector sector) {
  return sector.mover > 0 && sector.mover + sector.waiting < rules.board.size() &&
         rules.mayStep(sector.moverHand);
}

std::vector<Action> actionsIn(const Rules& rules, Sector sector) {
  std::vector<Action> actions;
  const bool hasRoom = sector.mover + sector.waiting < rules.board.size();
  if (hasRoom && sector.moverHand > 0) actions.push_back(Action::place);
  if (canStep(rules, sector)) actions.push_back(Action::step);
  return actions;
}

bool isInCycle(const Rules& rules, Sector sector) {
  return canStep(rules, sector) && canStep(rules, sector.after(Action::step));
}

int mostTaken(const Rules& rules, Sector sector, Action action) {
  // A second line takes at least one more man to fill.
  const int lines = std::max(sector.after(action).waiting - rules.board.shortestLine() + 1, 0);
  return std::min({rules.mostTaken(), lines, sector.waiting});
}

bool isDecided(const Rules& rules, Sector sector) {
  return rules.captures() && sector.moverLeft() < fewestMen;
}

std::set<Sector> sectorsAfter(const Rules& rules, Sector sector) {
  std::set<Sector> found;
  for (const Action action : actionsIn(rules, sector)) {
    for (int taken = 0; taken <= mostTaken(rules, sector, action); ++taken) {
      found.insert(sector.after(action, taken));
    }
  }
  if (canPass(rules, sector)) found.insert(sector.after(Action::step));
  return found;
}

Turns turnsInPlay(const Rules& rules) {
  Turns turns;
  addAll(turns, rules, false);
  turns[Sector::of(Position::start(rules))].insert(Colour::white);
  std::vector<std::pair<Sector, Colour>> open;
  for (const auto& [sector, sides] : turns) {
    for (const Colour side : sides) open.emplace_back(sector, side);
  }
  while (!open.empty()) {
    const Sector sector = open.back().first;
    const Colour next = opposite(open.back().second);
    open.pop_back();
    for (const Sector found : sectorsAfter(rules, sector)) {
      if (turns[found].insert(next).second && !isDecided(rules, found))
        open.emplace_back(found, next);
    }
  }
  return turns;
}

Turns turnsOf(const Rules& rules) {
  Turns turns = turnsInPlay(rules);
  std::erase_if(turns, [&](const auto& entry) { return isDecided(rules, entry.first); });
  if (rules.mayStep(1)) addAll(turns, rules, true);
  // The empty board has one entry in the tables, and the ban is White's alone.
  if (rules.firstManNotOn != 0 && rules.hasPlainBan()) {
    turns[Sector::of(Position::start(rules))] = {Colour::white};
  }
  return turns;
}

std::vector<Sector> sectorsOf(const Turns& turns) {
  std::vector<Sector> sectors = mapped(turns, &Turns::value_type::first);
  std::ranges::sort(sectors, {}, placeInOrder);
  return sectors;
}

std::optional<Sector> sectorNamed(const Rules& rules, std::string_view name) {
  std::vector<std::string> numbers = splitWords(name);
  if (numbers.size() == 2) numbers.resize(4, "0");
  for (const Sector sector : sectorsOf(rules)) {
    if (sector.name() == joined(numbers, ",")) return sector;
  }
  return std::nullopt;
}

std::uint64_t arrangements(const Board& board, Sector sector, int leftOut) {
  const int points = board.size() - leftOut;
  return choose(points, sector.mover) * choose(points - sector.mover, sector.waiting);
}

std::uint64_t rankInSector(const Board& board, const Position& position, PointSet leftOut) {
  const PointSet points = board.points() & ~leftOut;
  const PointSet free = points & ~position.waiting;
  return rankAmong(position.waiting, points) * choose(sizeOf(free), sizeOf(position.mover)) +
         rankAmong(position.mover, free);
}

Position positionAt(const Board& board, Sector sector, Colour toMove, std::uint64_t rank,
                    PointSet leftOut) {
  const PointSet points = board.points() & ~leftOut;
  const std::uint64_t movers = choose(sizeOf(points) - sector.waiting, sector.mover);
  const PointSet waiting = subsetAt(rank / movers, sector.waiting, points);
  return sector.position(subsetAt(rank % movers, sector.mover, points & ~waiting), waiting, toMove);
}

double meanMoves(const Rules& rules, Sector sector) {
  const Board& board = rules.board;
  const double free = board.size() - sector.mover - sector.waiting;
  const double placements = sector.moverHand > 0 ? free : 0;
  if (!canStep(rules, sector)) return placements;
  if (rules.movesAnywhere(sector.moverLeft())) return placements + sector.mover * free;
  double ways = 0;
  for (const Point point : PointsOf(board.points())) {
    ways += sizeOf(board.neighbours(point));
    if (rules.moving == Moving::hop) ways += static_cast<double>(board.hopsFrom(point).size());
  }
  return placements + sector.mover * free * ways / (board.size() * (board.size() - 1));
}

}  // namespace morris
