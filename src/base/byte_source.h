#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace morris {

/// A file, or whatever stands in for one. Safe for many threads.
struct ByteSource {
  virtual ~ByteSource() = default;
  virtual std::uint64_t size() const = 0;
  /// They must lie within its size. Throws MachineError.
  virtual void read(std::span<std::byte> bytes, std::uint64_t offset) const = 0;
};

/// Bytes that are in memory, and must outlive it.
class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::span<const std::byte> bytes) : bytes_(bytes) {}

  std::uint64_t size() const override { return bytes_.size(); }
  void read(std::span<std::byte> bytes, std::uint64_t offset) const override {
    std::ranges::copy(bytes_.subspan(offset, bytes.size()), bytes.begin());
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace morris
