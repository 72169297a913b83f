#include "tables/stretch_block.h"

#include <array>
#include <cassert>
#include <cstring>

namespace morris {
namespace {

/// Scores are taken so many at a time, in loops that the compiler turns into vector instructions.
/// Where all their stretches are usual, no byte needs a look of its own.
using Run = std::array<std::uint8_t, 64>;

constexpr Score usualWin = scoreOf(storedForm(Stretch::win(1)));

constexpr bool isDecided(Score value) { return value < leftOutScore || value > drawScore; }

/// Past the end of the block it has draws.
Run runAt(std::span<const Score> scores, std::size_t start) {
  Run run;
  if (start + run.size() <= scores.size()) {
    std::memcpy(run.data(), &scores[start], run.size());
  } else {
    run.fill(drawScore);
    std::ranges::copy(scores.subspan(start), run.begin());
  }
  return run;
}

bool isZero(const Run& run) { return run == Run(); }

std::uint8_t countDecided(const Run& values) {
  std::uint8_t count = 0;
  for (const Score value : values) count += isDecided(value) ? 1 : 0;
  return count;
}

}  // namespace

void packStretches(std::span<const Score> values, std::span<const Score> stretches, Score usualLoss,
                   std::vector<std::uint8_t>& packed) {
  assert(values.size() == stretches.size());
  packed.assign(1 + values.size() + sizeof(Run), 0);
  packed[0] = usualLoss;
  std::uint8_t* next = &packed[1];
  std::uint8_t* end = next;
  for (std::size_t start = 0; start < values.size(); start += sizeof(Run)) {
    const Run value = runAt(values, start);
    Run longer = runAt(stretches, start);
    for (std::size_t at = 0; at < value.size(); ++at) {
      const std::uint8_t ifWon = usualWin - longer[at];
      const std::uint8_t ifLost = longer[at] - usualLoss;
      const std::uint8_t ifNotWon = value[at] < leftOutScore ? ifLost : 0;
      longer[at] = value[at] > drawScore ? ifWon : ifNotWon;
    }
    if (isZero(longer)) {
      next += countDecided(value);
      continue;
    }
    for (std::size_t at = 0; at < value.size(); ++at) {
      *next = longer[at];
      next += isDecided(value[at]) ? 1 : 0;
    }
    end = next;
  }
  while (end != &packed[1] && end[-1] == 0) --end;
  packed.resize(end - packed.data());
}

void unpackStretches(std::span<const std::uint8_t> packed, std::span<Score> scores) {
  assert(packed.size() > scores.size());
  const Score usualLoss = packed[0];
  std::size_t next = 1;
  for (std::size_t start = 0; start < scores.size(); start += sizeof(Run)) {
    Run run = runAt(scores, start);
    Run longer = runAt(packed, next);
    if (isZero(longer)) {
      next += countDecided(run);
    } else {
      const Run bytes = longer;
      std::size_t taken = 0;
      for (std::size_t at = 0; at < run.size(); ++at) {
        longer[at] = bytes[taken];
        taken += isDecided(run[at]) ? 1 : 0;
      }
      next += taken;
    }
    for (std::size_t at = 0; at < run.size(); ++at) {
      const Score ifWon = usualWin - longer[at];
      const Score ifLost = usualLoss + longer[at];
      const Score ifNotWon = run[at] < leftOutScore ? ifLost : run[at];
      run[at] = run[at] > drawScore ? ifWon : ifNotWon;
    }
    std::memcpy(&scores[start], run.data(), std::min(run.size(), scores.size() - start));
  }
}

}  // namespace morris
