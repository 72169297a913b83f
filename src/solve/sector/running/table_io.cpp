#include "solve/sector/running/table_io.h"

#include <algorithm>
#include <cstring>

namespace morris {
namespace {

/// Adds each byte of a group to `counts`, `weight` times.
void countBytes(std::span<const Score> bytes, std::uint64_t weight, ScoreCounts& counts) {
  // Runs of one score are common. Eight tallies keep their increments from waiting on each other.
  std::array<std::array<std::uint64_t, 256>, 8> tallies{};
  for (std::size_t at = 0; at < bytes.size(); at += tallies.size()) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    for (auto& tally : tallies) {
      ++tally[word & 255];
      word >>= 8;
    }
  }
  for (const auto& tally : tallies) {
    for (std::size_t byte = 0; byte < tally.size(); ++byte) counts[byte] += tally[byte] * weight;
  }
}

/// A block of the file has one set of mover's men, and its waiting sets in rising order. A group is
/// many of those interleaved: one for each set of the mover's men on the lane points.
class StoredOrder {
 public:
  StoredOrder(const Layout& layout, const SolvedTable& table)
      : board_(layout.board), table_(table) {
    const PointSet all = board_.lanePoints;
    for (int first = 0; first <= std::min(table.sector.mover, board_.laneCount); ++first) {
      forEachSubset(all, first, [&](PointSet men) {
        laneSets_[first].push_back(men);
        for (int second = 0; first + second <= board_.laneCount; ++second) {
          forEachSubset(all & ~men, second, [&](PointSet others) {
            lanes_[first][second].push_back(layout.lanes.indexOf(men, others));
          });
        }
      });
    }
  }

  /// The mover's sets on the lane points that go with the group.
  const std::vector<PointSet>& laneSets(const RowGroup& group) const {
    return laneSets_[table_.sector.mover - group.onRows];
  }

  /// Visits the group's rows in stored order, with their lanes, as many for each of laneSets(), and
  /// their number of waiting men on the lane points.
  template <class Visit>
  void forEachRow(const RowGroup& group, Visit visit) const {
    const PointSet free = board_.rowPoints & ~group.men;
    const int onLanes = table_.sector.mover - group.onRows;
    std::array<std::uint32_t, maxPoints + 1> nextRow{};
    PointSet men = 0;
    do {
      const int onRows = sizeOf(men);
      const Rows<Score> slab = table_.rows(group, onRows);
      const int others = table_.sector.waiting - onRows;
      if (slab.count > 0)
        visit(slab[nextRow[onRows]++], std::span(lanes_[onLanes][others]), others);
      // Count up within the free points: with all other bits set, a carry runs across them. A set
      // that has all the men skips to the next that is no larger, by adding its lowest bit.
      men = ((men | ~free) + (onRows < table_.sector.waiting ? 1 : men & -men)) & free;
    } while (men != 0);
  }

 private:
  const SplitBoard& board_;
  const SolvedTable& table_;
  std::array<std::vector<PointSet>, maxLanePoints + 1> laneSets_;
  std::array<std::array<std::vector<std::uint16_t>, maxLanePoints + 1>, maxLanePoints + 1> lanes_;
};

/// A solved table has 0 only as padding, so it can stand for leftOutScore on the way to a file.
constexpr std::array<Score, maxRowBytes> leftOutRow{};

CompressedBlocks compressGroup(const SplitBoard& board, const TableId& id, Storage storage,
                               const StoredOrder& order, const RowGroup& group) {
  const std::vector<PointSet>& laneSets = order.laneSets(group);
  const std::size_t length = id.blockLength();
  thread_local std::vector<Score> buffer;
  buffer.resize(laneSets.size() * length);
  Score* next = buffer.data();
  order.forEachRow(group, [&](const Score* row, std::span<const std::uint16_t> lanes, int waiting) {
    if (storage == Storage::part && isLeftOut(id.sector.mover - group.onRows, waiting)) {
      row = leftOutRow.data();
    }
    const std::size_t run = lanes.size() / laneSets.size();
    for (Score* out = next; !lanes.empty(); out += length, lanes = lanes.subspan(run)) {
      for (std::size_t at = 0; at < run; ++at) out[at] = row[lanes[at]];
    }
    next += run;
  });
  CompressedBlocks blocks;
  for (std::size_t index = 0; index < laneSets.size(); ++index) {
    const PointSet mover = group.men | laneSets[index];
    if (leastImage(board.symmetries, mover) != mover) continue;
    const auto scores = std::span(buffer).subspan(index * length, length);
    for (Score& score : scores) score = score == 0 ? leftOutScore : forNextMover(score);
    blocks.add(id, mover, scores);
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
  forEachSubset((board.lanePoints | board.rowPoints) & ~mover, waiting, [&](PointSet men) {
    reordered.push_back(scores[rankAmong(numbering.ofSet(board.toPoints.ofSet(men)), ~stored)]);
  });
  return reordered;
}

}  // namespace

ScoreCounts countScores(const Engine& engine, const SolvedTable& table) {
  const auto groups = table.shape.groups(engine.layout.sets);
  std::vector<ScoreCounts> byThread(Threads::count());
  engine.threads.forEach(groups.size(), [&](std::size_t item, int thread) {
    const std::size_t images =
        engine.layout.board.symmetries.size() / std::popcount(groups[item]->keptBy);
    countBytes(table.bytesOf(*groups[item]), images, byThread[thread]);
  });
  ScoreCounts counts{};
  for (const ScoreCounts& part : byThread) {
    for (int byte = 1; byte < 256; ++byte) counts[forNextMover(byte)] += part[byte];  // 0 pads
  }
  return counts;
}

void writeBlocks(const Engine& engine, const SolvedTable& table, const TableId& id, Storage storage,
                 TableWriter& writer) {
  const StoredOrder order(engine.layout, table);
  std::vector<const RowGroup*> groups = table.shape.groups(engine.layout.sets);
  std::ranges::sort(groups, {}, &RowGroup::men);
  std::vector<CompressedBlocks> underWay(8 * static_cast<std::size_t>(Threads::count()));
  const auto compress = [&](std::size_t item) {
    underWay[item % underWay.size()] =
        compressGroup(engine.layout.board, id, storage, order, *groups[item]);
  };
  const auto append = [&](std::size_t item) { writer.append(underWay[item % underWay.size()]); };
  engine.threads.forEachInOrder(groups.size(), underWay.size(), compress, append);
}

void readBlocks(const Engine& engine, const SolvedTable& table, const TableFile& file) {
  const StoredOrder order(engine.layout, table);
  const auto groups = table.shape.groups(engine.layout.sets);
  engine.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
    const RowGroup& group = *groups[item];
    std::vector<std::vector<Score>> stored;
    for (const PointSet men : order.laneSets(group)) {
      stored.push_back(
          readBlockAsIs(engine.layout.board, file, group.men | men, table.sector.waiting));
    }
    std::ranges::fill(table.bytesOf(group), 0);
    std::size_t next = 0;
    order.forEachRow(group, [&](Score* row, std::span<const std::uint16_t> lanes, int /*waiting*/) {
      const std::size_t run = lanes.size() / stored.size();
      for (const std::vector<Score>& scores : stored) {
        for (std::size_t at = 0; at < run; ++at)
          row[lanes[at]] = forPreviousMover(scores[next + at]);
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
