#include "solve/sector/running/spoilt.h"

#include <algorithm>

namespace morris {

void markSpoilt(const Engine& engine, const SolvedTable& values, const SolvedTable& stretches) {
  const auto groups = values.shape.groups(engine.layout.sets);
  engine.threads.forEach(groups.size(), [&](std::size_t item, int /*thread*/) {
    values.markSpoilt(values.bytesOf(*groups[item]), stretches.bytesOf(*groups[item]));
  });
}

ScoreCounts countLastPlies(const Engine& engine, const SolvedTable& values,
                           const ScoreCounts& counts) {
  const auto groups = values.shape.groups(engine.layout.sets);
  std::vector<ScoreCounts> spoilt(Threads::count());
  engine.threads.forEach(groups.size(), [&](std::size_t item, int thread) {
    const std::span<const Score> bytes = values.bytesOf(*groups[item]);
    const std::size_t images = engine.layout.board.imagesOf(groups[item]->keptBy);
    values.forEachSpoilt(
        bytes, [&](std::size_t at) { spoilt[thread][forNextMover(bytes[at])] += images; });
  });
  ScoreCounts stretches{};
  for (std::size_t score = 0; score < counts.size(); ++score) {
    std::uint64_t drawn = 0;
    for (const ScoreCounts& part : spoilt) drawn += part[score];
    stretches[lastPlyScore(static_cast<Score>(score))] += counts[score] - drawn;
    stretches[drawScore] += drawn;
  }
  return stretches;
}

void fillWithLastPlies(const SolvedTable& stretches, const SolvedTable& values) {
  std::ranges::transform(values.bytes, stretches.bytes.begin(), [](Score byte) {
    return byte == 0 ? byte : forPreviousMover(lastPlyScore(forNextMover(byte)));  // 0 pads
  });
  values.forEachSpoilt(values.bytes, [&](std::size_t at) { stretches.bytes[at] = drawScore; });
}

}  // namespace morris
