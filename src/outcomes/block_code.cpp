#include "outcomes/block_code.h"

#include <bit>

namespace morris {
namespace {

/// Elias's gamma code of a number from 1 up: its length in unary, and then its lower bits.
template <class Coder>
std::uint32_t codeNumber(Coder& coder, std::uint32_t number) {
  constexpr int mostBits = 30;
  int bits = 0;
  while (bits < mostBits && coder.code(number >> (bits + 1) != 0, certain / 2)) ++bits;
  std::uint32_t coded = 1;
  while (bits-- > 0) coded = 2 * coded + coder.code((number >> bits & 1) != 0, certain / 2);
  return coded;
}

/// The size of a marked grade. Spoilt ones are the commonest, and then those nearest to the usual.
template <class Coder>
Grade codeMark(Coder& coder, GradeScale scale, Grade size) {
  const Grade usual = scale.usualWin();
  const auto number =
      static_cast<Grade>(codeNumber(coder, size == spoiltWin ? 1 : usual - size + 1));
  return number == 1 ? spoiltWin : std::max(usual - number + 1, spoiltWin);
}

template <class Coder>
void codeBlock(const BlockCode& code, PointSet mover, std::size_t block, Coder& coder,
               std::span<Grade> grades) {
  const GradeScale scale = code.scale;
  BlockWalk walk(code.clues, code.cut, mover, block);
  walk.forEach(scale, [&](std::uint32_t entry) {
    const Grade known = grades[entry] == noGrade ? 0 : grades[entry];
    const Model::Units activity = code.model.activity([&](auto visit) { walk.forEachClue(visit); });
    const auto [outcome, isMarked] = askQueries(known, scale, [&](Query query, bool answer) {
      return coder.code(answer, code.model.chanceOf(query, activity));
    });
    const Grade size = isMarked ? codeMark(coder, scale, std::abs(known)) : scale.usualWin();
    return grades[entry] = size * (static_cast<int>(outcome) - 1);
  });
}

}  // namespace

[[gnu::flatten]] std::vector<std::byte> BlockCode::encode(PointSet mover, std::size_t block,
                                                          std::vector<Grade> grades) const {
  BitEncoder encoder;
  codeBlock(*this, mover, block, encoder, grades);
  return std::move(encoder).finish();
}

[[gnu::flatten]] std::vector<Grade> BlockCode::decode(PointSet mover, std::size_t block,
                                                      std::span<const std::byte> bytes) const {
  std::vector<Grade> grades(cut.lengthOf(block), noGrade);
  BitDecoder decoder(bytes);
  codeBlock(*this, mover, block, decoder, grades);
  return grades;
}

}  // namespace morris
