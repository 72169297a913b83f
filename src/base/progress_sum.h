#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <utility>

namespace morris {

/// Is called now and then with the part of a task that is done, from 0 to 1. It may be empty.
using OnProgress = std::function<void(double)>;

/// Adds up the work of many threads, and tells of it from each.
class ProgressSum {
 public:
  ProgressSum(std::uint64_t total, OnProgress onProgress)
      : total_(total), onProgress_(std::move(onProgress)) {}

  void add(std::uint64_t work) {
    const std::uint64_t done = done_ += work;
    if (onProgress_) onProgress_(static_cast<double>(done) / static_cast<double>(total_));
  }

 private:
  std::uint64_t total_;
  OnProgress onProgress_;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace morris
