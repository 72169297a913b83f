#include "solve/sector/bans/barred_distances.h"

#include <bit>

namespace morris {

Score BarredShape::find(const Position& position, std::size_t words,
                        const std::function<Word(std::size_t)>& wordAt) const {
  const auto byteAt = [&](std::size_t at) {
    return std::bit_cast<std::array<Score, sizeof(Word)>>(wordAt(at / sizeof(Word)))
        .at(at % sizeof(Word));
  };
  const Position bits = position.image(bans.layout.board.numberings.front());
  if (!bits.waitingBan)
    return byteAt(mover.placeOf(mover.blocks->find(bits.mover, bits.moverBan), bits.waiting));
  const BanBlocks::Image image = waiting.blocks->find(bits.waiting, bits.waitingBan);
  const std::size_t place = waiting.placeOf(image, bits.mover);
  if (!bits.moverBan) return byteAt(mover.size() + place);
  const Word least = wordOf(place, bits.moverBan.image(*image.symmetry), 0);
  for (std::size_t low = wordsOfBytes(), high = words; low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const Word word = wordAt(middle);
    if (word >= least && word - least <= startScore) return static_cast<Score>(word);
    word < least ? low = middle + 1 : high = middle;
  }
  return unreachedScore;
}

void BarredDistances::addWithBoth(std::span<const Word> more) {
  words.insert(words.end(), more.begin(), more.end());
  const auto both = std::span(words).subspan(shape.wordsOfBytes());
  std::ranges::sort(both, std::greater());
  const auto farther = std::ranges::unique(both, {}, [](Word word) { return word >> 8; });
  std::reverse(both.begin(), farther.begin());
  words.resize(words.size() - farther.size());
}

void BarredDistances::add(const BarredDistances& other) {
  const auto own = bytes().first(shape.wordsOfBytes() * sizeof(Word));
  std::ranges::transform(own, other.bytes(), own.begin(), std::ranges::max);
  addWithBoth(other.withBoth());
}

void BarredDistances::forgetDistances() {
  for (Score& score : bytes().first(shape.wordsOfBytes() * sizeof(Word)))
    score = isReached(score) ? startScore : 0;
  for (Word& word : std::span(words).subspan(shape.wordsOfBytes())) word |= startScore;
}

}  // namespace morris
