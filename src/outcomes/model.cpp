#include "outcomes/model.h"

namespace morris {

std::vector<std::int8_t> Model::weights() const {
  std::vector<std::int8_t> all;
  for (std::size_t number = 0; number < rows(); ++number) {
    for (const std::int16_t weight : std::span(rows_[number].data(), weightsIn(number)))
      all.push_back(static_cast<std::int8_t>(weight));
  }
  return all;
}

bool Model::setWeights(std::span<const std::int8_t> weights) {
  if (units_ > mostUnits || weights.size() != biasRow() * units_ + queries) return false;
  for (std::size_t number = 0; number < rows(); ++number) {
    std::ranges::copy(weights.subspan(number * units_, weightsIn(number)), rows_[number].begin());
  }
  return true;
}

}  // namespace morris
