#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace morris {

inline constexpr int cacheLine = 64;

// Whatever only prefetches must be inlined, or GCC finds that it has no effect and drops the call.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes = 1) {
  for (std::size_t at = 0; at < bytes; at += cacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + at, 0, 2);
  }
}

/// Starts each allocation on a cache line, so that no vector lies across two.
template <class Item>
struct LineAllocator {
  using value_type = Item;

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(operator new(count * sizeof(Item), std::align_val_t{cacheLine}));
  }
  void deallocate(Item* items, std::size_t /*count*/) {
    operator delete(items, std::align_val_t{cacheLine});
  }
  bool operator==(const LineAllocator&) const = default;
};

using AlignedBytes = std::vector<std::uint8_t, LineAllocator<std::uint8_t>>;

}  // namespace morris
