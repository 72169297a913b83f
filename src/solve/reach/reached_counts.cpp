#include "solve/reach/reached_counts.h"

#include <cstring>

#include "solve/sector/passes/stale_rows.h"
#include "solve/sector/running/score_counts.h"

namespace morris {
namespace {

constexpr auto lostRow = [] {
  std::array<Score, maxRowBytes> row{};
  row.fill(forPreviousMover(scoreOf(Value::loss(0))));
  return row;
}();

/// A byte of ones for each bit.
constexpr auto byteMasks = [] {
  std::array<std::uint64_t, 256> masks{};
  for (PointSet bits = 0; bits < masks.size(); ++bits) {
    for (const Point bit : PointsOf(bits)) masks[bits] |= std::uint64_t{255} << 8 * bit;
  }
  return masks;
}();

/// The board may have more symmetries than the solver uses, and then one of its classes is several
/// of the solver's. This says whether the position, in the solver's numbering, is of the first.
bool countsClass(const Reach& reach, const Board& board, const SplitBoard& split,
                 const Position& position) {
  if (split.symmetries.size() == board.symmetries().size()) return true;
  const auto imageUnder = [&](const Permutation& symmetry) {
    return position.image(symmetry).image(split.toPoints);
  };
  return reach.standsForItsClass(board, imageUnder(leastBy(split.symmetries, imageUnder)));
}

/// Nearly every position has as many images as there are symmetries, and is the only one of them
/// that is worked out. This sorts out the scores of those, and counts the others one by one. For
/// one thread.
class alignas(cacheLine) ReachedSorter {
 public:
  ReachedSorter(const Board& board, const ReachedBits& bits, const SolvedTable* values)
      : board_(board), bits_(bits), values_(values) {}

  std::span<const Score> usualScoresOf(const RowGroup& group) {
    usual_.resize(std::max(usual_.size(), bits_.shape.slab(group.onRows, 0).groupBytes));
    Score* next = usual_.data();
    for (int onRows = 0; onRows <= bits_.shape.second(); ++onRows)
      next = addSlab(group, onRows, next);
    return {usual_.data(), next};
  }

  ScoreCounts otherPositions{};
  ScoreCounts otherClasses{};

 private:
  Score* addSlab(const RowGroup& group, int onRows, Score* next) {
    const Shape::Slab slab = bits_.shape.slab(group.onRows, onRows);
    const auto scores = values_ != nullptr ? values_->rows<const Score>(group, onRows)
                                           : Rows<const Score>{lostRow.data(), 0, slab.rows};
    const std::size_t bytes = slab.width / 8;
    const std::uint8_t* reached = bits_.slabOf(group, onRows);
    for (std::uint32_t row = 0; row < slab.rows; ++row, reached += bytes) {
      if (group.keptBy != 1 || !hasAllSymmetries_) {
        const PointSet waiting = bits_.layout.sets.setAt(group, onRows, row);
        if (hasLesserTwin(split_, group, waiting)) continue;
        const SymmetrySet keptBy = keeping(group.keptBy, waiting);
        if (keptBy != 1 || !hasAllSymmetries_) {
          countSingly(group, waiting, keptBy, reached, scores[row]);
          continue;
        }
      }
      for (std::size_t at = 0; at < bytes; ++at) {
        std::uint64_t word = 0;
        std::memcpy(&word, scores[row] + 8 * at, sizeof word);
        word &= byteMasks[reached[at]];
        std::memcpy(next, &word, sizeof word);
        next += word != 0 ? sizeof word : 0;
      }
    }
    return next;
  }

  SymmetrySet keeping(SymmetrySet among, PointSet men) const {
    for (SymmetrySet left = among & ~SymmetrySet{1}; left != 0; left &= left - 1) {
      if (split_.symmetries[std::countr_zero(left)].ofSet(men) != men) among ^= left & -left;
    }
    return among;
  }

  /// How many of these symmetries keep the lane, or 0 if one gives a lesser.
  int symmetriesOf(Lane lane, SymmetrySet among) const {
    int count = 1;
    for (SymmetrySet left = among & ~SymmetrySet{1}; left != 0; left &= left - 1) {
      const Permutation& symmetry = split_.symmetries[std::countr_zero(left)];
      const auto order = std::pair(symmetry.ofSet(lane.first), symmetry.ofSet(lane.second)) <=>
                         std::pair(lane.first, lane.second);
      if (order < 0) return 0;
      count += order == 0 ? 1 : 0;
    }
    return count;
  }

  void countSingly(const RowGroup& group, PointSet waiting, SymmetrySet keptBy,
                   const std::uint8_t* reached, const Score* scores) {
    const auto& lanes = bits_.layout.lanes.of(bits_.shape.first() - group.onRows,
                                              bits_.shape.second() - sizeOf(waiting));
    for (std::size_t at = 0; at < lanes.size(); ++at) {
      const int symmetries = hasBit(reached, at) ? symmetriesOf(lanes[at], keptBy) : 0;
      if (symmetries == 0) continue;
      const Score score = forNextMover(scores[at]);
      otherPositions[score] += static_cast<int>(split_.symmetries.size()) / symmetries;
      const Position position = bits_.key.sector.position(
          group.men | lanes[at].first, waiting | lanes[at].second, bits_.key.side);
      if (countsClass(bits_, board_, split_, position)) ++otherClasses[score];
    }
  }

  const Board& board_;
  const ReachedBits& bits_;
  const SolvedTable* values_;
  const SplitBoard& split_ = bits_.layout.board;
  bool hasAllSymmetries_ = split_.symmetries.size() == board_.symmetries().size();
  std::vector<Score> usual_;
};

}  // namespace

Share shareOf(const Board& board, const BarredDistances& reached,
              const BarredDistances::Entry& entry) {
  const SplitBoard& split = reached.shape.bans.layout.board;
  const std::uint64_t positions = split.imagesOf(entry.block.keptBy);
  for (SymmetrySet left = entry.block.keptBy & ~SymmetrySet{1}; left != 0; left &= left - 1) {
    if (entry.position.image(split.symmetries[std::countr_zero(left)]) < entry.position)
      return {positions, 0};
  }
  return {positions, countsClass(reached, board, split, entry.position) ? 1U : 0U};
}

Score ReachedCounts::longestWin() const {
  for (std::size_t score = drawScore + 1; score <= instantWinScore; ++score) {
    if (positions[score] > 0) return static_cast<Score>(score);
  }
  return drawScore;
}

void ReachedCounts::add(const Engine& engine, const Board& board, const ReachedBits& bits,
                        const SolvedTable* values) {
  const Score earlier = longestWin();
  std::vector<ReachedSorter> sorters(Threads::count(), {board, bits, values});
  const ScoreCounts usual = countScores(engine, bits.shape, [&](const RowGroup& group, int thread) {
    return WeightedScores{sorters[thread].usualScoresOf(group), 1};
  });
  for (std::size_t score = 0; score < usual.size(); ++score) {
    positions[score] += usual[score] * engine.layout.board.symmetries.size();
    classes[score] += usual[score];
    for (const ReachedSorter& sorter : sorters) {
      positions[score] += sorter.otherPositions[score];
      classes[score] += sorter.otherClasses[score];
    }
  }
  if (values == nullptr || longestWin() == earlier) return;
  const Position example =
      bits.firstWith(engine, *values, forPreviousMover(longestWin())).value_or(Position());
  setExample(*this, example);
  side = static_cast<std::uint64_t>(example.toMove);
}

void ReachedCounts::add(const Threads& threads, const Board& board, const BarredDistances& reached,
                        const BanValues* values) {
  const auto ownScore = [&](const BarredDistances::Entry& entry) {
    if (values == nullptr) return scoreOf(Value::loss(0));
    const Position& position = entry.position;
    return forNextMover(position.waitingBan
                            ? values->waiting.entries[entry.place].with(position.moverBan)
                            : values->mover.entries[entry.place]);
  };
  const Score earlier = longestWin();
  std::vector<ReachedCounts> byThread(Threads::count());
  reached.forEach(threads, [&](const BarredDistances::Entry& entry, int thread) {
    const Score score = ownScore(entry);
    const Share share = shareOf(board, reached, entry);
    byThread[thread].positions[score] += share.positions;
    byThread[thread].classes[score] += share.classes;
  });
  for (const ReachedCounts& part : byThread) {
    std::ranges::transform(positions, part.positions, positions.begin(), std::plus());
    std::ranges::transform(classes, part.classes, classes.begin(), std::plus());
  }
  const Score longest = longestWin();
  if (longest == earlier) return;
  const auto differs = [&](const auto& entry) { return ownScore(entry) != longest; };
  if (const auto example = reached.firstBy(threads, differs)) setExample(*this, example->second);
  side = static_cast<std::uint64_t>(reached.key.side);
}

}  // namespace morris
