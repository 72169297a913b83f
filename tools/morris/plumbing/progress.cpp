#include "plumbing/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "base/text.h"

namespace morris::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\x1b[K";
constexpr std::size_t barWidth = 24;

}  // namespace

Progress::Progress(const Context& context, const std::string& task) {
  if (context.options().quiet) return;
  shower_ = std::async(std::launch::async, &Progress::showUntilEnd, this, printable(task));
}

Progress::~Progress() { end_.set_value(); }

void Progress::update(double done) {
  if (done == 0) start_ = Clock::now();
  done_ = done;
}

void Progress::showUntilEnd(const std::string& task) {
  const bool isTerminal = isatty(STDERR_FILENO) == 1;
  if (ended_.wait_for(1s) == std::future_status::ready) return;
  do {
    const double done = std::min<double>(done_, 0.999);
    const std::chrono::duration<double> spent = Clock::now() - start_.load();
    std::string state = fmt::format("{:.0f}%", std::floor(100 * done));
    if (done >= 0.01) {
      state += fmt::format(", about {} left",
                           durationText(std::ceil(spent.count() * (1 - done) / done)));
    }
    const std::string bar(static_cast<std::size_t>(done * barWidth), '#');
    std::cerr << (isTerminal
                      ? fmt::format("{}{} [{:.<{}}] {}", eraseLine, task, bar, barWidth, state)
                      : fmt::format("{}: {}\n", task, state));
  } while (ended_.wait_for(isTerminal ? 250ms : 15'000ms) != std::future_status::ready);
  if (isTerminal) std::cerr << eraseLine;
}

}  // namespace morris::cli
