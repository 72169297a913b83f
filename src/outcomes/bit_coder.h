#pragma once

// A binary arithmetic coder. Each bit narrows a range of numbers by its chance, and the code is a
// number in what is left. Both directions have the same code(), so one function can serve for both.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace morris {

/// That a bit is set, from 1 to certain - 1.
using Chance = std::uint32_t;
inline constexpr Chance certain = 1 << 16;

class CodeRange {
 protected:
  /// The highest number that stands for a set bit.
  std::uint32_t split(Chance chance) const {
    return low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * chance / certain);
  }

  /// Gives `settled` each leading byte that can no longer change.
  template <class Settled>
  void narrow(bool bit, std::uint32_t middle, Settled settled) {
    high_ = bit ? middle : high_;
    low_ = bit ? low_ : middle + 1;
    for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = high_ << 8 | 255) settled(low_ >> 24);
  }

  std::uint32_t low_ = 0;
  std::uint32_t high_ = UINT32_MAX;
};

class BitEncoder : CodeRange {
 public:
  bool code(bool bit, Chance chance) {
    narrow(bit, split(chance), [this](std::uint32_t byte) { bytes_.push_back(std::byte(byte)); });
    return bit;
  }

  /// Zeros at the end are left off.
  std::vector<std::byte> finish() && {
    if (low_ > 0) bytes_.push_back(std::byte(high_ >> 24));
    while (!bytes_.empty() && bytes_.back() == std::byte{0}) bytes_.pop_back();
    return std::move(bytes_);
  }

 private:
  std::vector<std::byte> bytes_;
};

class BitDecoder : CodeRange {
 public:
  explicit BitDecoder(std::span<const std::byte> bytes) : left_(bytes) {
    for (std::size_t byte = 0; byte < sizeof number_; ++byte) takeByte();
  }

  bool code(bool /*unknown*/, Chance chance) {
    const std::uint32_t middle = split(chance);
    const bool bit = number_ <= middle;
    narrow(bit, middle, [this](std::uint32_t /*byte*/) { takeByte(); });
    return bit;
  }

 private:
  void takeByte() {
    number_ <<= 8;
    if (left_.empty()) return;
    number_ |= std::to_integer<std::uint32_t>(left_.front());
    left_ = left_.subspan(1);
  }

  std::span<const std::byte> left_;
  std::uint32_t number_ = 0;
};

}  // namespace morris
