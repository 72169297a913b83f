#pragma once

#include <bit>
#include <cstdint>

namespace morris {

/// The numbers below `size` in a random order, which takes no memory and is the same on every
/// machine. It is a Feistel cipher on just enough bits, applied until the result is in range.
class Shuffle {
 public:
  Shuffle(std::uint64_t size, std::uint32_t seed)
      : size_(size), halfBits_(static_cast<int>(std::bit_width(size)) / 2 + 1), key_(mixed(seed)) {}

  std::uint64_t operator[](std::uint64_t index) const {
    index = enciphered(index);
    while (index >= size_) index = enciphered(index);
    return index;
  }

 private:
  /// More than large numbers need, since small ones mix slowly.
  static constexpr int rounds = 8;

  /// SplitMix64.
  static std::uint64_t mixed(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t enciphered(std::uint64_t number) const {
    const std::uint64_t mask = (std::uint64_t{1} << halfBits_) - 1;
    for (std::uint64_t round = 0; round < rounds; ++round) {
      const std::uint64_t low = number & mask;
      number =
          low << halfBits_ | ((number >> halfBits_ ^ mixed(key_ + low * rounds + round)) & mask);
    }
    return number;
  }

  std::uint64_t size_;
  int halfBits_;
  std::uint64_t key_;
};

}  // namespace morris
