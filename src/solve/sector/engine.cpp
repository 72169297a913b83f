#include "solve/sector/engine.h"

#include <tbb/parallel_for.h>

#include "base/error.h"

namespace morris {
namespace {

/// In a RemovalKey, in the place of a symmetry.
constexpr int fromLanes = -1;

MoveKind moveKindOf(const Rules& rules, Sector sector) {
  if (!hasMoves(rules, sector)) return MoveKind::none;
  if (sector.isPlacing()) return MoveKind::place;
  return rules.movesAnywhere(sector.mover) ? MoveKind::fly : MoveKind::slide;
}

}  // namespace

Engine::Engine(const Rules& gameRules, const SplitBoard& splitBoard, const Lanes& laneOrder,
               const Kernels& loops, const std::atomic<bool>* stop)
    : rules(gameRules),
      board(splitBoard),
      lanes(laneOrder),
      kernels(loops),
      sets(board, rules.men),
      stop_(stop) {
  for (int first = 0; first <= board.laneCount; ++first) {
    for (int second = 0; first + second <= board.laneCount; ++second) {
      for (const Permutation& symmetry : board.symmetries) {
        std::vector<LaneLink> links;
        for (const Lane lane : lanes.of(first, second)) {
          links.push_back(
              {.to = lanes.indexOf(symmetry.ofSet(lane.second), symmetry.ofSet(lane.first)),
               .from = static_cast<int>(links.size())});
        }
        turns_[first][second].emplace_back(std::move(links), lanes.width(first, second));
      }
    }
  }
}

const MovePlan& Engine::plan(Sector sector) {
  const MoveKind kind = moveKindOf(rules, sector);
  MovePlan& plan = plans_.try_emplace(kind, board, lanes, kind).first->second;
  plan.prepare(sector.mover, sector.waiting);
  return plan;
}

const Engine::Removals& Engine::laneRemovals(int victims, const std::vector<PointSet>& removable) {
  return removals({victims, fromLanes, removable});
}

const Engine::Removals& Engine::rowRemovals(int victims, const std::vector<PointSet>& removable,
                                            int symmetry) {
  return removals({victims, symmetry, removable});
}

const Engine::Removals& Engine::removals(const RemovalKey& key) {
  std::unique_lock lock(removalsMutex_);
  if (const auto found = removals_.find(key); found != removals_.end()) return found->second;
  lock.unlock();

  const auto& [victims, symmetry, removable] = key;
  Removals programs;
  for (int capturers = 0; victims + capturers <= board.laneCount; ++capturers) {
    std::vector<LaneLink> links;
    int to = 0;
    for (const Lane lane : lanes.of(victims, capturers)) {
      const PointSet allowed = removable[rankAmong(lane.first, board.lanePoints)];
      if (symmetry == fromLanes) {
        for (const Point man : PointsOf(allowed)) {
          links.push_back({.to = to, .from = lanes.indexOf(lane.first ^ only(man), lane.second)});
        }
      } else if (allowed != 0) {
        const Permutation& image = board.symmetries[symmetry];
        links.push_back(
            {.to = to, .from = lanes.indexOf(image.ofSet(lane.first), image.ofSet(lane.second))});
      }
      ++to;
    }
    programs.emplace_back(std::move(links),
                          lanes.width(symmetry == fromLanes ? victims - 1 : victims, capturers));
  }
  lock.lock();
  return removals_.try_emplace(key, std::move(programs)).first->second;
}

void Engine::forEachGroup(const Shape& shape,
                          const std::function<void(const RowGroup&)>& work) const {
  forEachGroup(shape.groups(sets), work);
}

void Engine::forEachGroup(std::span<const RowGroup* const> groups,
                          const std::function<void(const RowGroup&)>& work) const {
  tbb::parallel_for(std::size_t{0}, groups.size(), [&](std::size_t index) {
    stopIfAsked();
    work(*groups[index]);
  });
}

void Engine::stopIfAsked() const {
  if (stop_ != nullptr && *stop_) throw Interrupted();
}

Score& Engine::cell(const Matrix& table, PointSet mover, PointSet waiting) const {
  const auto [group, reachedBy] =
      sets.imageOf(sizeOf(mover & board.rowPoints), mover & board.rowPoints);
  const Permutation& symmetry = board.symmetries[std::countr_zero(reachedBy)];
  const PointSet others = symmetry.ofSet(waiting & board.rowPoints);
  const Shape::Slab& slab = table.shape.slab(group->size, sizeOf(others));
  return table.bytes[slab.offset(*group, sets.rowOf(*group, others)) +
                     lanes.indexOf(symmetry.ofSet(mover & board.lanePoints),
                                   symmetry.ofSet(waiting & board.lanePoints))];
}

}  // namespace morris
