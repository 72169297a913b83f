#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include "base/byte_source.h"

namespace morris {

/// An open file or folder, read and written by offset. Failures throw MachineError with its path.
class Descriptor final : public ByteSource {
 public:
  static constexpr std::size_t pageBytes = 4096;

  /// `flags` are those of open(2).
  Descriptor(std::filesystem::path path, int flags);
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() override;

  int number() const { return number_; }
  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const override;

  void read(std::span<std::byte> bytes, std::uint64_t offset) const override;
  void write(std::span<const std::byte> bytes, std::uint64_t offset) const;
  /// Waits until all that was written is on the disk.
  void sync() const;
  /// Keeps the file out of the page cache, if the system can. Reads and writes must then be of
  /// whole pages, in memory and in the file.
  void bypassCache() const;

  /// Locks out other processes until this closes or the process dies. False if one has the lock.
  bool tryLock() const;
  void lock() const;

 private:
  std::filesystem::path path_;
  int number_;
};

}  // namespace morris
