#include "finding/probing_order.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.h"
#include "graph/game_graph.h"
#include "system/machine.h"

namespace morris {
namespace {

constexpr std::size_t sliceLength = 256;

/// The usual cache holds nearly all the blocks of such a game.
bool isSmall(const Rules& rules) { return positionBound(rules) <= 4 * usualCacheBytes; }

/// While men are placed, the moves of a stored position read far more than the position itself.
Side sideOfMostBlocks(const Database& database, Sector sector) {
  if (sector.moverHand == 0) return sideOfBlocks(database, sector);
  const Side next = sideOfBlocks(
      database, sector.after(canStep(database.rules(), sector) ? Action::step : Action::place));
  return next == Side::mover ? Side::waiting : Side::mover;
}

/// The positions' indexes: by the men that each side has left, since that decides which tables are
/// read, and then by the block.
std::vector<std::size_t> probingOrder(const Database& database,
                                      std::span<const Position> positions) {
  std::vector<std::size_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  if (isSmall(database.rules())) return order;
  std::map<Sector, Side> sides;
  const auto keys = mapped(positions, [&](const Position& position) {
    const auto [entry, isNew] = sides.try_emplace(Sector::of(position));
    if (isNew) entry->second = sideOfMostBlocks(database, entry->first);
    const Position seen = entry->second == Side::mover ? position : turned(position);
    const Sector sector = Sector::of(seen);
    return std::tuple(sector.waitingLeft(), sector.moverLeft(),
                      leastImage(database.rules().board.symmetries(), seen.mover));
  });
  std::ranges::sort(order, {}, [&](std::size_t index) { return keys[index]; });
  return order;
}

}  // namespace

void forEachInProbingOrder(const Database& database, std::span<const Position> positions,
                           const Threads& threads, const std::function<void(std::size_t)>& work) {
  const std::vector<std::size_t> order = probingOrder(database, positions);
  // Threads take slices in turn, so that they all work on the same blocks.
  const std::size_t length =
      std::clamp<std::size_t>(order.size() / (8 * Threads::count()), 1, sliceLength);
  std::atomic<std::size_t> taken = 0;
  threads.forEach((order.size() + length - 1) / length, [&](std::size_t /*item*/, int /*thread*/) {
    const std::size_t first = taken.fetch_add(length);
    for (const std::size_t index :
         std::span(order).subspan(first, std::min(length, order.size() - first))) {
      work(index);
    }
  });
}

Oracle forScatteredProbes(const Oracle& oracle, std::uint64_t positions) {
  constexpr std::uint64_t mostBytes = 2'000'000'000;
  const Database& database = oracle.tables().database();
  if (positions < manyProbes || isSmall(database.rules())) return oracle.reading(database);
  const std::size_t bytes = std::min(mostBytes, availableMemory() / 4);
  return oracle.reading({database.rules(), database.source(), bytes});
}

}  // namespace morris
