#pragma once

#include <cstddef>
#include <cstdint>

namespace morris {

/// Spreads keys evenly over so many places.
constexpr std::size_t placeOfKey(std::uint64_t key, std::size_t places) {
  return (key * 0x9e3779b97f4a7c15 >> 32) * places >> 32;
}

}  // namespace morris
