#pragma once

#include <chrono>
#include <string>

#include "context.h"

namespace morris::cli {

/// Shows how far a long task has come and the time left, on standard error: as a bar on a terminal,
/// elsewhere as a line now and then. A task that ends within a second shows nothing.
class Progress {
 public:
  Progress(const Context& context, std::string task);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` runs from 0 to 1.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string task_;
  bool isQuiet_;
  bool isTerminal_;
  bool hasBar_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
};

/// "0.4 s", "12 s", "3 min 20 s", "2 h 5 min".
std::string durationText(double seconds);

}  // namespace morris::cli
