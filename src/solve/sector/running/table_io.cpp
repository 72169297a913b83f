#include "solve/sector/running/table_io.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "solve/sector/running/spoilt.h"
#include "tables/stretch_block.h"

namespace morris {
namespace {

/// A block of the file has one set of mover's men, and its waiting sets in rising order. A group is
/// many of those interleaved: one for each set of the mover's men on the lane points.
class StoredOrder {
 public:
  StoredOrder(const Engine& engine, Sector sector) : engine_(engine), sector_(sector) {
    for (int men = 0; men <= maxLanePoints; ++men)
      forEachSubset(engine.layout.board.lanePoints, men,
                    [&](PointSet set) { laneSets_[men].push_back(set); });
  }

  /// Where a lane comes among those that forEachRow() gives for a row.
  std::size_t placeOf(const RowGroup& group, int waiting, std::size_t lane) const {
    return lanesOf(group, waiting).places[lane];
  }

  /// Copies the group, with each row's lanes in that order.
  void sortLanes(const SolvedTable& table, const RowGroup& group, Score* copy) const {
    thread_local std::vector<RowLink> inPlace;
    for (int onRows = 0; onRows <= sector_.waiting; ++onRows) {
      const auto slab = table.rows<const Score>(group, onRows);
      if (slab.count == 0) continue;
      for (auto row = static_cast<std::uint32_t>(inPlace.size()); row < slab.count; ++row)
        inPlace.push_back({row, row});
      readIntoCache(slab.bytes());
      engine_.kernels.assign(lanesOf(group, sector_.waiting - onRows).sorter,
                             {copy, slab.width, slab.count}, slab,
                             std::span(inPlace).first(slab.count));
      copy += slab.bytes().size();
    }
  }

  /// The mover's sets on the lane points that go with the group.
  const std::vector<PointSet>& laneSets(const RowGroup& group) const {
    return laneSets_[sector_.mover - group.onRows];
  }

  /// Visits the group's rows in stored order, with their lanes, as many for each of laneSets(), and
  /// their number of waiting men on the lane points.
  template <class Visit>
  void forEachRow(const SolvedTable& table, const RowGroup& group, Visit visit) const {
    const PointSet free = engine_.layout.board.rowPoints & ~group.men;
    std::array<std::uint32_t, maxPoints + 1> nextRow{};
    PointSet men = 0;
    do {
      const int onRows = sizeOf(men);
      const Rows<Score> slab = table.rows(group, onRows);
      const int others = sector_.waiting - onRows;
      if (slab.count > 0)
        visit(slab[nextRow[onRows]++], std::span(lanesOf(group, others).lanes), others);
      // Count up within the free points: with all other bits set, a carry runs across them. A set
      // that has all the men skips to the next that is no larger, by adding its lowest bit.
      men = ((men | ~free) + (onRows < sector_.waiting ? 1 : men & -men)) & free;
    } while (men != 0);
  }

 private:
  const StoredLanes& lanesOf(const RowGroup& group, int waiting) const {
    return engine_.programs.storedLanes(sector_.mover - group.onRows, waiting);
  }

  const Engine& engine_;
  Sector sector_;
  std::array<std::vector<PointSet>, maxLanePoints + 1> laneSets_;
};

/// Most runs are shorter, and what is copied past the end of one is overwritten by the next.
constexpr std::size_t copiedAtOnce = 32;

/// A solved table has 0 only as padding, so it can stand for leftOutScore on the way to a file.
constexpr std::array<Score, maxRowBytes + copiedAtOnce> leftOutRow{};

/// Puts the blocks of a group end to end: one for each of its laneSets().
void gather(const StoredOrder& order, const SolvedTable& table, const RowGroup& group,
            Storage storage, std::size_t length, std::vector<Score>& blocks,
            std::vector<std::size_t>* spoilt = nullptr) {
  const std::size_t count = order.laneSets(group).size();
  const std::span<const Score> bytes = table.bytesOf(group);
  thread_local AlignedBytes sorted;
  sorted.resize(std::max(sorted.size(), bytes.size() + copiedAtOnce));
  order.sortLanes(table, group, sorted.data());
  thread_local std::vector<std::span<const Score>> runs;  // of the first block
  runs.clear();
  std::size_t next = 0;
  order.forEachRow(
      table, group, [&](const Score* row, std::span<const std::uint16_t> lanes, int waiting) {
        const bool isGone =
            storage == Storage::part && isLeftOut(table.sector.mover - group.onRows, waiting);
        const std::size_t run = lanes.size() / count;
        if (spoilt != nullptr && !isGone) {
          table.forEachSpoilt({row, lanes.size()}, [&](std::size_t lane) {
            const std::size_t place = order.placeOf(group, waiting, lane);
            spoilt->push_back(place / run * length + next + place % run);
          });
        }
        runs.emplace_back(isGone ? leftOutRow.data() : &sorted[row - bytes.data()], run);
        next += run;
      });
  blocks.resize(count * length + copiedAtOnce);
  Score* out = blocks.data();
  for (std::size_t block = 0; block < count; ++block) {
    for (const std::span<const Score> run : runs) {
      const Score* from = run.data() + block * run.size();
      for (std::size_t at = 0; at < run.size(); at += copiedAtOnce)
        std::memcpy(out + at, from + at, copiedAtOnce);
      out += run.size();
    }
  }
  for (Score& score : blocks) score = score == 0 ? leftOutScore : forNextMover(score);
}

struct GroupBlocks {
  CompressedBlocks values;
  CompressedBlocks stretches;
};

GroupBlocks compressGroup(const SplitBoard& board, const StoredOrder& order, const RowGroup& group,
                          const SolvedTable& values, const SolvedTable* stretches, Storage storage,
                          Writers writers) {
  const std::size_t length =
      (writers.values != nullptr ? writers.values : writers.stretches)->id().blockLength();
  thread_local std::vector<Score> ofValues;
  thread_local std::vector<Score> ofStretches;
  thread_local std::vector<std::uint8_t> difference;
  const bool hasLastPlies = writers.stretches != nullptr && stretches == nullptr;
  std::vector<std::size_t> spoilt;
  gather(order, values, group, storage, length, ofValues, hasLastPlies ? &spoilt : nullptr);
  if (hasLastPlies) {
    ofStretches.resize(ofValues.size());
    std::ranges::transform(ofValues, ofStretches.begin(),
                           [](Score its) { return lastPlyScore(its); });
    for (const std::size_t place : spoilt) ofStretches[place] = drawScore;
  } else if (writers.stretches != nullptr) {
    gather(order, *stretches, group, storage, length, ofStretches);
  }
  const Score usualLoss = scoreOf(storedForm(Stretch::loss(hasLastPlies ? 1 : 2)));
  GroupBlocks blocks;
  for (std::size_t start = 0; const PointSet onLanes : order.laneSets(group)) {
    const PointSet mover = group.men | onLanes;
    const std::size_t first = std::exchange(start, start + length);
    if (leastImage(board.symmetries, mover) != mover) continue;
    const auto valueBlock = std::span(ofValues).subspan(first, length);
    if (writers.values != nullptr) blocks.values.add(writers.values->id(), mover, valueBlock);
    if (writers.stretches == nullptr) continue;
    const auto stretchBlock = std::span(ofStretches).subspan(first, length);
    difference.clear();
    if (writers.stretches->format() == differenceFormat)
      packStretches(valueBlock, stretchBlock, usualLoss, difference);
    blocks.stretches.add(writers.stretches->id(), mover, stretchBlock, difference);
  }
  return blocks;
}

/// The block of `mover`, given in the solver's numbering, in the order of that numbering.
std::vector<Score> readBlockAsIs(const SplitBoard& board, const TableFile& file, PointSet mover,
                                 int waiting) {
  const Permutation& numbering = file.numberingFor(board.toPoints.ofSet(mover));
  const PointSet stored = numbering.ofSet(board.toPoints.ofSet(mover));
  std::vector<Score> scores(file.blockLength());
  file.readBlock(stored, scores);
  if (numbering.images() == board.numberings.front().images()) return scores;
  std::vector<Score> reordered;
  reordered.reserve(scores.size());
  forEachSubset(board.points() & ~mover, waiting, [&](PointSet men) {
    reordered.push_back(scores[rankAmong(numbering.ofSet(board.toPoints.ofSet(men)), ~stored)]);
  });
  return reordered;
}

}  // namespace

void writeBlocks(const Engine& engine, const SolvedTable& values, const SolvedTable* stretches,
                 Storage storage, Writers writers) {
  const StoredOrder order(engine, values.sector);
  std::vector<const RowGroup*> groups = values.shape.groups(engine.layout.sets);
  std::ranges::sort(groups, {}, &RowGroup::men);
  std::vector<GroupBlocks> underWay(8 * static_cast<std::size_t>(Threads::count()));
  const auto compress = [&](std::size_t item) {
    underWay[item % underWay.size()] = compressGroup(engine.layout.board, order, *groups[item],
                                                     values, stretches, storage, writers);
  };
  const auto append = [&](std::size_t item) {
    const GroupBlocks& blocks = underWay[item % underWay.size()];
    if (writers.values != nullptr) writers.values->append(blocks.values);
    if (writers.stretches != nullptr) writers.stretches->append(blocks.stretches);
  };
  engine.threads.forEachInOrder(groups.size(), underWay.size(), compress, append);
}

void readBlocks(const Engine& engine, const SolvedTable& table, const TableFile& file) {
  const StoredOrder order(engine, table.sector);
  const auto groups = table.shape.groups(engine.layout.sets);
  engine.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
    const RowGroup& group = *groups[item];
    std::vector<std::vector<Score>> stored;
    for (const PointSet men : order.laneSets(group)) {
      stored.push_back(
          readBlockAsIs(engine.layout.board, file, group.men | men, table.sector.waiting));
      for (Score& score : stored.back()) score = forPreviousMover(score);
    }
    std::ranges::fill(table.bytesOf(group), 0);
    std::size_t next = 0;
    order.forEachRow(
        table, group, [&](Score* row, std::span<const std::uint16_t> lanes, int /*waiting*/) {
          const std::size_t run = lanes.size() / stored.size();
          for (const std::vector<Score>& scores : stored) {
            const Score* from = &scores[next];  // a copy, which the stores cannot alias
            for (std::size_t at = 0; at < run; ++at) row[lanes[at]] = from[at];
            lanes = lanes.subspan(run);
          }
          next += run;
        });
  });
}

void copyLeftOut(const Engine& engine, const SolvedTable& table, const SolvedTable& source) {
  const auto groups = table.shape.groups(engine.layout.sets);
  engine.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
    const RowGroup& group = *groups[item];
    for (int onRows = 0; onRows <= table.sector.waiting; ++onRows) {
      if (!isLeftOut(table.sector.mover - group.onRows, table.sector.waiting - onRows)) continue;
      std::ranges::copy(source.rows(group, onRows).bytes(), table.rows(group, onRows).start);
    }
  });
}

}  // namespace morris
