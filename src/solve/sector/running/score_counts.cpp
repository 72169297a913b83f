#include "solve/sector/running/score_counts.h"

#include <cstring>

namespace morris {
namespace {

/// Counts bytes by the `Piece`, which is one or two of them. Pairs halve the work, but their
/// tallies take longer to clear and add up than a small table takes to count.
template <class Piece>
class alignas(cacheLine) ByteCounter {
 public:
  void add(std::span<const Score> bytes, std::uint64_t weight) {
    std::array<Piece, ways> pieces;
    std::uint64_t* const tallies = tallies_.data();
    for (std::size_t at = 0; at < bytes.size(); at += sizeof pieces) {
      std::memcpy(pieces.data(), &bytes[at], sizeof pieces);
      for (std::size_t way = 0; way < ways; ++way) tallies[pieces[way] * ways + way] += weight;
    }
  }

  void addTo(ScoreCounts& counts) const {
    for (std::size_t at = 0; at < tallies_.size(); ++at) {
      if (tallies_[at] == 0) continue;
      const auto piece = static_cast<Piece>(at / ways);
      for (const Score byte : std::bit_cast<std::array<Score, sizeof piece>>(piece)) {
        if (byte != 0) counts[forNextMover(byte)] += tallies_[at];  // 0 pads
      }
    }
  }

 private:
  /// Runs of one score are common. Several tallies keep their increments from waiting on each
  /// other.
  static constexpr std::size_t ways = 4;

  std::vector<std::uint64_t> tallies_ = std::vector<std::uint64_t>(ways << 8 * sizeof(Piece));
};

template <class Piece>
ScoreCounts countBy(const Engine& engine, const Shape& shape, const auto& scoresOf) {
  const auto groups = shape.groups(engine.layout.sets);
  std::vector<ByteCounter<Piece>> byThread(Threads::count());
  engine.threads.forEach(groups.size(), [&](std::size_t item, int thread) {
    const auto [scores, weight] = scoresOf(*groups[item], thread);
    byThread[thread].add(scores, weight);
  });
  ScoreCounts counts{};
  for (const ByteCounter<Piece>& counter : byThread) counter.addTo(counts);
  return counts;
}

}  // namespace

ScoreCounts countScores(const Engine& engine, const Shape& shape,
                        const std::function<WeightedScores(const RowGroup&, int)>& scoresOf) {
  constexpr std::size_t fewestForPairs = 10'000'000;
  return shape.bytes() < fewestForPairs * Threads::count()
             ? countBy<std::uint8_t>(engine, shape, scoresOf)
             : countBy<std::uint16_t>(engine, shape, scoresOf);
}

ScoreCounts countScores(const Engine& engine, const SolvedTable& table) {
  return countScores(engine, table.shape, [&](const RowGroup& group, int /*thread*/) {
    return WeightedScores{table.bytesOf(group), engine.layout.board.imagesOf(group.keptBy)};
  });
}

}  // namespace morris
