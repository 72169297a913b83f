#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <utility>

namespace morris {

/// Adds up the work of many threads. Each calls `onProgress`, if there is one, with the part that
/// is done, from 0 to 1.
class ProgressSum {
 public:
  ProgressSum(std::uint64_t total, std::function<void(double)> onProgress)
      : total_(total), onProgress_(std::move(onProgress)) {}

  void add(std::uint64_t work) {
    const std::uint64_t done = done_ += work;
    if (onProgress_) onProgress_(static_cast<double>(done) / static_cast<double>(total_));
  }

 private:
  std::uint64_t total_;
  std::function<void(double)> onProgress_;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace morris
