#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace morris {

inline constexpr int cacheLine = 64;

constexpr std::uint64_t roundedUp(std::uint64_t bytes, std::uint64_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

// Whatever only prefetches must be inlined, or GCC finds that it has no effect and drops the call.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes = 1) {
  for (std::size_t at = 0; at < bytes; at += cacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + at, 0, 2);
  }
}

/// Waits for them. Of so many prefetches at once, a processor drops the most.
inline void readIntoCache(std::span<const volatile std::uint8_t> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += cacheLine) {
    [[maybe_unused]] const std::uint8_t byte = bytes[at];
  }
}

/// They start on a cache line, so that no vector lies across two.
using AlignedBytes =
    std::vector<std::uint8_t, boost::alignment::aligned_allocator<std::uint8_t, cacheLine>>;

}  // namespace morris
