#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <string>

#include "plumbing/context.h"

namespace morris::cli {

/// Shows how far a long task has come and the time left, on standard error: as a bar on a terminal,
/// elsewhere as a line now and then. A task that ends within a second shows nothing.
class Progress {
 public:
  Progress(const Context& context, const std::string& task);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` runs from 0 to 1. The time up to the last 0 does not count towards the pace.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  void showUntilEnd(const std::string& task);

  std::atomic<Clock::time_point> start_ = Clock::now();
  std::atomic<double> done_ = 0;
  std::promise<void> end_;
  std::future<void> ended_ = end_.get_future();
  /// A thread of its own, since one step of a task may take many seconds.
  std::future<void> shower_;
};

}  // namespace morris::cli
