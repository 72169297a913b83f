#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace morris {

/// A file, or whatever stands in for one. Safe for many threads.
struct ByteSource {
  virtual ~ByteSource() = default;
  virtual std::uint64_t size() const = 0;
  /// Throws MachineError unless it gets them all.
  virtual void read(std::span<std::byte> bytes, std::uint64_t offset) const = 0;
};

}  // namespace morris
