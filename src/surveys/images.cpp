#include "surveys/images.h"

#include <algorithm>

namespace morris {

Images::Images(const Rules& game, std::optional<Position> given) : rules(game), position(given) {
  for (const NamedSymmetry& symmetry : namedSymmetries(rules.board)) {
    const Position image = position.value_or(Position()).image(*symmetry.permutation);
    const std::size_t alike =
        position ? std::ranges::find(all, image, &Image::position) - all.begin() : all.size();
    all.push_back({.symmetry = symmetry, .position = image, .firstAlike = alike});
  }
}

std::size_t Images::different() const {
  return std::ranges::count_if(
      all, [&](const Image& image) { return &all[image.firstAlike] == &image; });
}

}  // namespace morris
