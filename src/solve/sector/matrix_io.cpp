#include "solve/sector/matrix_io.h"

#include <tbb/combinable.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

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

/// A stored row has one set of mover's men, and its waiting sets in rising order. A group is many
/// of those interleaved: one for each set of the mover's men on the lane points.
class StoredOrder {
 public:
  StoredOrder(const Engine& engine, const Shape& shape) : engine_(engine), shape_(shape) {
    const PointSet all = engine.board.lanePoints;
    for (int first = 0; first <= std::min(shape.first(), engine.board.laneCount); ++first) {
      forEachSubset(all, first, [&](PointSet men) {
        laneSets_[first].push_back(men);
        for (int second = 0; first + second <= engine.board.laneCount; ++second) {
          forEachSubset(all & ~men, second, [&](PointSet others) {
            lanes_[first][second].push_back(engine.lanes.indexOf(men, others));
          });
        }
      });
    }
  }

  /// The mover's sets on the lane points that go with the group.
  const std::vector<PointSet>& laneSets(const RowGroup& group) const {
    return laneSets_[shape_.first() - group.size];
  }

  /// Visits the group's rows in stored order, with their lanes: as many for each of laneSets().
  template <class Visit>
  void forEachRow(const RowGroup& group, Visit visit) const {
    const PointSet free = engine_.board.rowPoints & ~group.men;
    const int onLanes = shape_.first() - group.size;
    std::array<std::uint32_t, maxPoints + 1> nextRow{};
    PointSet men = 0;
    do {
      const int size = sizeOf(men);
      const Shape::Slab& slab = shape_.slab(group.size, size);
      if (slab.rows > 0) {
        visit(slab.offset(group, nextRow[size]++),
              std::span(lanes_[onLanes][shape_.second() - size]));
      }
      // The next subset of the free points; from a full one, the next that is no larger.
      men = size < shape_.second() ? (men - free) & free : ((men | ~free) + (men & -men)) & free;
    } while (men != 0);
  }

 private:
  const Engine& engine_;
  const Shape& shape_;
  std::array<std::vector<PointSet>, maxLanePoints + 1> laneSets_;
  std::array<std::array<std::vector<std::uint16_t>, maxLanePoints + 1>, maxLanePoints + 1> lanes_;
};

bool isLeastImage(const SplitBoard& board, PointSet men) {
  return std::ranges::all_of(
      board.symmetries, [men](const Permutation& symmetry) { return symmetry.ofSet(men) >= men; });
}

CompressedRows compressGroup(const Engine& engine, const Matrix& table, const TableId& id,
                             const StoredOrder& order, const RowGroup& group) {
  const std::vector<PointSet>& laneSets = order.laneSets(group);
  const std::size_t length = id.rowLength();
  thread_local std::vector<Score> buffer;
  buffer.resize(laneSets.size() * length);
  Score* next = buffer.data();
  order.forEachRow(group, [&](std::size_t offset, std::span<const std::uint16_t> lanes) {
    const Score* row = table.bytes + offset;
    const std::size_t run = lanes.size() / laneSets.size();
    for (Score* out = next; !lanes.empty(); out += length, lanes = lanes.subspan(run)) {
      for (std::size_t at = 0; at < run; ++at) out[at] = row[lanes[at]];
    }
    next += run;
  });
  CompressedRows rows;
  for (std::size_t index = 0; index < laneSets.size(); ++index) {
    const PointSet mover = group.men | laneSets[index];
    if (!isLeastImage(engine.board, mover)) continue;
    const auto scores = std::span(buffer).subspan(index * length, length);
    for (Score& score : scores) score = forNextMover(score);
    rows.add(id, mover, scores);
  }
  return rows;
}

/// The stored row of `mover`, given in the solver's numbering, in the order of that numbering.
std::vector<Score> readRowAsIs(const SplitBoard& board, const TableFile& file, PointSet mover,
                               int waiting) {
  const Permutation& numbering = file.numberingFor(board.toPoints.ofSet(mover));
  const PointSet stored = numbering.ofSet(board.toPoints.ofSet(mover));
  std::vector<Score> scores;
  file.readRow(stored, scores);
  if (numbering.images() == board.numberings.front().images()) return scores;
  std::vector<Score> turned;
  turned.reserve(scores.size());
  forEachSubset((board.lanePoints | board.rowPoints) & ~mover, waiting, [&](PointSet men) {
    turned.push_back(scores[rankAmong(numbering.ofSet(board.toPoints.ofSet(men)), ~stored)]);
  });
  return turned;
}

}  // namespace

ScoreCounts countScores(const Engine& engine, const Matrix& table) {
  tbb::combinable<ScoreCounts> byByte([] { return ScoreCounts{}; });
  engine.forEachGroup(table.shape, [&](const RowGroup& group) {
    const std::size_t images = engine.board.symmetries.size() / std::popcount(group.keptBy);
    countBytes(table.bytesOf(group), images, byByte.local());
  });
  ScoreCounts counts{};
  byByte.combine_each([&](const ScoreCounts& part) {
    for (int byte = 1; byte < 256; ++byte) counts[forNextMover(byte)] += part[byte];  // 0 pads
  });
  return counts;
}

void writeRows(const Engine& engine, const Matrix& table, const TableId& id, TableWriter& writer) {
  const StoredOrder order(engine, table.shape);
  std::vector<const RowGroup*> groups = table.shape.groups(engine.sets);
  std::ranges::sort(groups, {}, &RowGroup::men);
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& control) {
    engine.stopIfAsked();
    if (next == groups.size()) control.stop();
    return next++;
  };
  // The results are kept here, since a pipeline that is cancelled does not free what it carries.
  std::vector<CompressedRows> underWay(
      8 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  const auto compress = [&](std::size_t index) {
    underWay[index % underWay.size()] = compressGroup(engine, table, id, order, *groups[index]);
    return index;
  };
  const auto append = [&](std::size_t index) { writer.append(underWay[index % underWay.size()]); };
  using tbb::filter_mode;
  tbb::parallel_pipeline(
      underWay.size(),
      tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, take) &
          tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, compress) &
          tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, append));
}

void readRows(const Engine& engine, const Matrix& table, const TableFile& file) {
  const StoredOrder order(engine, table.shape);
  engine.forEachGroup(table.shape, [&](const RowGroup& group) {
    std::vector<std::vector<Score>> stored;
    for (const PointSet men : order.laneSets(group)) {
      stored.push_back(readRowAsIs(engine.board, file, group.men | men, table.shape.second()));
    }
    std::ranges::fill(table.bytesOf(group), 0);
    std::size_t next = 0;
    order.forEachRow(group, [&](std::size_t offset, std::span<const std::uint16_t> lanes) {
      Score* row = table.bytes + offset;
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

}  // namespace morris
