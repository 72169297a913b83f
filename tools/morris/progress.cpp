#include "progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <iostream>

namespace morris::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\x1b[K";
constexpr std::size_t barWidth = 24;

}  // namespace

Progress::Progress(const Context& context, std::string task)
    : task_(std::move(task)),
      isQuiet_(context.options().quiet),
      isTerminal_(isatty(STDERR_FILENO) == 1),
      next_(start_ + (isTerminal_ ? 1s : 3s)) {}

Progress::~Progress() {
  if (hasBar_) std::cerr << eraseLine;
}

void Progress::update(double done) {
  const auto now = Clock::now();
  if (isQuiet_ || now < next_ || done <= 0 || done >= 1) return;
  next_ = now + (isTerminal_ ? 250ms : 15'000ms);
  const double left = std::chrono::duration<double>(now - start_).count() * (1 - done) / done;
  const std::string state =
      fmt::format("{:.0f}%, about {} left", std::floor(100 * done), durationText(std::ceil(left)));
  if (isTerminal_) {
    const std::string bar(static_cast<std::size_t>(done * barWidth), '#');
    std::cerr << fmt::format("{}{} [{:.<{}}] {}", eraseLine, task_, bar, barWidth, state);
    hasBar_ = true;
  } else {
    std::cerr << fmt::format("{}: {}\n", task_, state);
  }
}

std::string durationText(double seconds) {
  const long long whole = std::llround(seconds);
  if (whole < 10 && seconds != std::floor(seconds)) return fmt::format("{:.1f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace morris::cli
