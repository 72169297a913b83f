#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <mutex>

#include "base/byte_source.h"
#include "base/error.h"
#include "base/text.h"

namespace morris {

/// A file that is read with C's own library, which every system has.
class PortableFile : public ByteSource {
 public:
  explicit PortableFile(const char* path) : path_(path), file_(std::fopen(path, "rb")) {
    require(file_ && std::setvbuf(file_.get(), nullptr, _IONBF, 0) == 0 &&
            std::fseek(file_.get(), 0, SEEK_END) == 0);
    size_ = std::ftell(file_.get());
    require(size_ >= 0);
  }

  std::uint64_t size() const override { return size_; }
  void read(std::span<std::byte> bytes, std::uint64_t offset) const override {
    const std::scoped_lock lock(mutex_);
    require(std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) == 0);
    if (bytes.empty() || std::fread(bytes.data(), bytes.size(), 1, file_.get()) == 1) return;
    require(std::feof(file_.get()) != 0);
    throw DamagedOutcomes(printable(path_) + " has been cut short");
  }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void require(bool succeeded) const {
    if (!succeeded)
      throw MachineError(fmt::format("cannot read {}: {}", printable(path_), std::strerror(errno)));
  }

  std::string path_;
  std::unique_ptr<std::FILE, Closer> file_;
  long size_ = 0;
  mutable std::mutex mutex_;
};

}  // namespace morris
