#include "outcomes/block_code.h"

namespace morris {
namespace {

/// A Rice code: its eights in unary, and then its three lowest bits.
template <class Coder>
int codeNumber(Coder& coder, int number) {
  int coded = 0;
  while (!coder.code(coded == number / 8, certain / 2) && coded < Value::endless / 8) ++coded;
  for (int bit = 2; bit >= 0; --bit)
    coded = 2 * coded + coder.code((number >> bit & 1) != 0, certain / 2);
  return coded;
}

/// The size of a marked rating.
template <class Coder>
Rating codeMark(Coder& coder, RatingScale scale, Rating size) {
  if (coder.code(size == spoiltWin, certain / 8)) return spoiltWin;
  const Rating greatest = scale.usualWin() - 1;
  return std::max(greatest - codeNumber(coder, greatest - size), spoiltWin);
}

template <class Coder>
void codeBlock(const BlockCode& code, PointSet mover, std::size_t block, Coder& coder,
               std::span<Rating> ratings) {
  const RatingScale scale = code.scale;
  BlockWalk walk(code.clues, code.cut, mover, block);
  walk.forEach(scale, [&](std::uint32_t entry) {
    const Rating known = ratings[entry] == noRating ? 0 : ratings[entry];
    const Model::Units activity = code.model.activity([&](auto visit) { walk.forEachClue(visit); });
    const auto [outcome, isMarked] = askQueries(known, scale, [&](Query query, bool answer) {
      return coder.code(answer, code.model.chanceOf(query, activity));
    });
    const Rating size = isMarked ? codeMark(coder, scale, std::abs(known)) : scale.usualWin();
    return ratings[entry] = size * (static_cast<int>(outcome) - 1);
  });
}

}  // namespace

[[gnu::flatten]] std::vector<std::byte> BlockCode::encode(PointSet mover, std::size_t block,
                                                          std::vector<Rating> ratings) const {
  BitEncoder encoder;
  codeBlock(*this, mover, block, encoder, ratings);
  return std::move(encoder).finish();
}

[[gnu::flatten]] std::vector<Rating> BlockCode::decode(PointSet mover, std::size_t block,
                                                       std::span<const std::byte> bytes) const {
  std::vector<Rating> ratings(cut.lengthOf(block), noRating);
  BitDecoder decoder(bytes);
  codeBlock(*this, mover, block, decoder, ratings);
  return ratings;
}

}  // namespace morris
