#include "solve/sector/passes/position_pass.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "solve/sector/passes/group_walk.h"
#include "solve/sector/passes/quiet_steps.h"
#include "solve/sector/passes/stale_rows.h"

// This is retrograde analysis. A change is the new score of a move, and concerns the positions from
// which that move is made. If it wins, they win. If it loses, they may now have no move that does
// not, which only a look at their other moves can tell.
//
// Nearly every byte that is read here is far from the cache. So each stage goes through a whole
// batch and asks for its bytes, and the next stage finds them there. Lists grow by always writing
// an item and counting it only if it is wanted, since such branches cannot be predicted.

namespace morris {
namespace {

constexpr std::size_t batchChanges = 64;

/// A position of the sector, with a score for its mover.
struct Scored {
  PointSet mover;
  PointSet waiting;
  Score score;
};

/// A position whose steps are being gone through, one at a time.
struct Walker {
  Scored position;
  Point from;        ///< the man whose turn it is
  PointSet targets;  ///< where he has yet to go
  PointSet others;   ///< the men still to come
  GroupWalk::Key key;
  const Score* byte;  ///< that it has asked for
};

/// One thread's share of a pass.
class PositionWorker {
 public:
  PositionWorker(const Engine& engine, const PositionPass& pass, const QuietSteps& steps)
      : layout_(engine.layout),
        limit_(engine.tables.stretchLimit(pass.side.table.sector)),
        pass_(pass),
        steps_(steps) {}

  bool isFull() const { return found_.size() > pass_.side.changes.front().capacity(); }

  void find(const RowGroup& waiting) {
    const auto hasNone = [&](const ChangeList& list) { return list.of(waiting).empty(); };
    if (std::ranges::all_of(pass_.other.changes, hasNone)) return;
    const GroupWalk walk(layout_, pass_.side.seeds.shape, waiting);
    for (const ChangeList& list : pass_.other.changes) {
      for (std::span left = list.of(waiting); !left.empty() && !isFull();) {
        const auto batch = left.first(std::min(batchChanges, left.size()));
        left = left.subspan(batch.size());
        const std::span<Walker> before = stepBack(waiting, walk, batch);
        tryAllSteps(walk, takeWins(waiting, before));
      }
    }
  }

  /// Carries what has been found to the table, and lists what that changes.
  void write(ChangeList& list) {
    for (std::span left = found_; !left.empty();) {
      const auto batch = left.first(std::min(batchChanges, left.size()));
      left = left.subspan(batch.size());
      writes_.clear();
      for (const Scored& position : batch) addWrites(position);
      for (const Write& write : writes_) {
        if (std::exchange(*write.place, write.change.score) == write.change.score) continue;
        list.add(*write.group, write.change);
      }
    }
  }

 private:
  struct Write {
    Score* place;
    const RowGroup* group;
    Change change;
  };

  PointSet vacantIn(const Scored& position) const {
    return (layout_.board.lanePoints | layout_.board.rowPoints) &
           ~(position.mover | position.waiting);
  }

  /// The positions from which a quiet step leads to one of the changes, each with the score of that
  /// step and the offset of its seed.
  std::span<Walker> stepBack(const RowGroup& waiting, const GroupWalk& walk,
                             std::span<const Change> changes) {
    std::size_t count = 0;
    for (const Change change : changes) {
      const Scored after = {change.second, waiting.men | change.firstOnLanes, change.score};
      const PointSet vacant = vacantIn(after);
      const bool linesAct = steps_.lineActsOn(after.waiting);
      const GroupWalk::Key key = walk.keyOf(change.firstOnLanes, after.mover);
      for (const Point man : PointsOf(after.mover & steps_.reachOfAny(vacant))) {
        walkers_[count] = {
            .position = after, .from = man, .targets = steps_.reach(man) & vacant, .key = key};
        count += linesAct && steps_.isInLine(after.mover, man) ? 0 : 1;
      }
    }
    // A man with more places to have come from joins the end of the queue again.
    for (std::size_t at = 0; at < count; ++at) {
      Walker& walker = walkers_[at];
      const Point origin = lowestOf(walker.targets);
      const PointSet rest = walker.targets & (walker.targets - 1);
      walkers_[count] = walker;
      walkers_[count].targets = rest;
      count += rest != 0 ? 1 : 0;
      walker.position.mover ^= only(walker.from) | only(origin);
      walker.key = walk.afterStep(walker.key, walker.from, origin);
      walker.byte = &pass_.side.seeds.bytes[walk.offsetOf(walker.key)];
      prefetch(walker.byte);
    }
    return std::span(walkers_).first(count);
  }

  /// Returns the rest that may be lost, each with its seed for a score.
  std::span<Walker> takeWins(const RowGroup& waiting, std::span<Walker> before) {
    std::size_t count = 0;
    for (const Walker& walker : before) {
      const Scored position = walker.position;
      if (waiting.keptBy != 1 &&
          hasLesserTwin(layout_.board, waiting, position.mover & layout_.board.rowPoints)) {
        continue;
      }
      const std::size_t offset = walker.byte - pass_.side.seeds.bytes.data();
      Score& seed = pass_.side.seeds.bytes[offset];
      if (position.score > std::max(seed, drawScore)) {
        seed = position.score;
        found_.push_back(position);
        if (const Hint& hint = pass_.hint; hint.stretches != nullptr && seed >= hint.longestWin) {
          Score& stretch = hint.stretches->bytes[offset];
          stretch = std::max(stretch, hint.stretch);
        }
      }
      before[count] = walker;
      before[count].position.score = seed;
      count += seed < drawScore ? 1 : 0;
    }
    return before.first(count);
  }

  /// Finds those that have only losing moves. Most drop out at their first or second step.
  void tryAllSteps(const GroupWalk& walk, std::span<Walker> open) {
    for (Walker& walker : open) {
      walker.targets = 0;
      walker.others = walker.position.mover & steps_.reachOfAny(vacantIn(walker.position));
    }
    while (!open.empty()) {
      for (Walker& walker : open) askForNextStep(walk, walker);
      std::size_t count = 0;
      for (Walker& walker : open) {
        const Score best = std::max(walker.position.score, *walker.byte);
        const bool isLast = (walker.targets | walker.others) == 0;
        if (isLast && best < drawScore)
          found_.push_back({walker.position.mover, walker.position.waiting, best});
        open[count] = walker;
        open[count].position.score = best;
        count += !isLast && best < drawScore ? 1 : 0;
      }
      open = open.first(count);
    }
  }

  void askForNextStep(const GroupWalk& walk, Walker& walker) const {
    const Scored& position = walker.position;
    const bool isNextMan = walker.targets == 0;
    const Point from = isNextMan ? lowestOf(walker.others) : walker.from;
    const PointSet targets = isNextMan ? steps_.reach(from) & vacantIn(position) : walker.targets;
    const Point to = lowestOf(targets);
    walker.from = from;
    walker.others &= ~only(from);
    walker.targets = targets & (targets - 1);
    const Score* byte =
        &pass_.other.table.bytes[walk.offsetOf(walk.afterStep(walker.key, from, to))];
    prefetch(byte);
    // The seed stands for the steps that close a line.
    const PointSet after = position.mover ^ only(from) ^ only(to);
    walker.byte =
        steps_.isInLine(after, to) && steps_.lineActsOn(position.waiting) ? &noMove : byte;
  }

  void addWrites(const Scored& position) {
    const auto& [board, lanes, sets] = layout_;
    const PointSet onRows = position.mover & board.rowPoints;
    const auto [group, symmetries] = sets.imageOf(sizeOf(onRows), onRows);
    const Score score = forPreviousMover(limit_ ? aged(position.score, *limit_) : position.score);
    for (SymmetrySet left = symmetries; left != 0; left &= left - 1) {
      const Permutation& symmetry = board.symmetries[std::countr_zero(left)];
      const PointSet onLanes = symmetry.ofSet(position.mover & board.lanePoints);
      const PointSet waiting = symmetry.ofSet(position.waiting);
      Score* place =
          &pass_.side.table
               .bytes[placeOf(layout_, pass_.side.table.shape, *group, onLanes, waiting)];
      prefetch(place);
      writes_.push_back({place, group, {waiting, static_cast<std::uint16_t>(onLanes), score}});
    }
  }

  static constexpr Score noMove = 0;

  const Layout& layout_;
  std::optional<int> limit_;
  const PositionPass& pass_;
  const QuietSteps& steps_;
  std::vector<Walker> walkers_{batchChanges * pass_.side.table.sector.mover *
                                   (maxPoints - pass_.side.table.sector.mover) +
                               1};
  std::vector<Scored> found_;
  std::vector<Write> writes_;
};

}  // namespace

bool runPass(const Engine& engine, const PositionPass& pass) {
  const QuietSteps steps(engine, pass.side.table.sector);
  std::deque<PositionWorker> workers;
  for (int thread = 0; thread < Threads::count(); ++thread)
    workers.emplace_back(engine, pass, steps);
  const auto groups = pass.side.seeds.shape.groups(engine.layout.sets);
  engine.threads.forEach(
      groups.size(), [&](std::size_t item, int thread) { workers[thread].find(*groups[item]); });
  // Only now, since the two sides may be one.
  for (ChangeList& list : pass.other.changes) list.clear();
  engine.threads.forEach(workers.size(), [&](std::size_t item, int /*thread*/) {
    workers[item].write(pass.side.changes[item]);
  });
  return std::ranges::none_of(workers, &PositionWorker::isFull) &&
         std::ranges::all_of(pass.side.changes, &ChangeList::isComplete);
}

}  // namespace morris
