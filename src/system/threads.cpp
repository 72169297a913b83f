#include "base/threads.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>

namespace morris {
namespace {

/// Carries an exception past oneTBB, which cannot if it was built for another standard library.
class FirstError {
 public:
  bool hasOccurred() const { return hasOccurred_; }

  /// Does nothing once there is an error.
  template <class Action>
  void guard(Action action) {
    try {
      if (!hasOccurred_) action();
    } catch (...) {
      if (!hasOccurred_.exchange(true)) error_ = std::current_exception();
    }
  }

  void throwIfAny() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::atomic<bool> hasOccurred_ = false;
  std::exception_ptr error_;
};

}  // namespace

int Threads::count() { return tbb::this_task_arena::max_concurrency(); }

void Threads::forEach(std::size_t items, const Work& work) const {
  FirstError error;
  tbb::parallel_for(std::size_t{0}, items, [&](std::size_t item) {
    error.guard([&] {
      stopIfAsked();
      work(item, tbb::this_task_arena::current_thread_index());
    });
  });
  error.throwIfAny();
}

void Threads::forEachInOrder(std::size_t items, std::size_t window,
                             const std::function<void(std::size_t)>& work,
                             const std::function<void(std::size_t)>& finish) const {
  FirstError error;
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& control) {
    error.guard([&] { stopIfAsked(); });
    if (next == items || error.hasOccurred()) control.stop();
    return next++;
  };
  const auto workOn = [&](std::size_t item) {
    error.guard([&] { work(item); });
    return item;
  };
  const auto close = [&](std::size_t item) { error.guard([&] { finish(item); }); };
  using tbb::filter_mode;
  tbb::parallel_pipeline(
      window, tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, take) &
                  tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, workOn) &
                  tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, close));
  error.throwIfAny();
}

}  // namespace morris
