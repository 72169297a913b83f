// Threads without oneTBB, for the thread sanitizer. That cannot see how an uninstrumented library
// orders its tasks, and would take every join for a race.

#include <future>
#include <vector>

#include "base/threads.h"

namespace morris {

int Threads::count() { return 3; }

// Each thread has its items from the start, so that nothing orders them against another's.
void Threads::forEach(std::size_t items, const Work& work) const {
  std::vector<std::future<void>> shares(count());
  for (int thread = 0; thread < count(); ++thread) {
    shares[thread] = std::async(std::launch::async, [&, thread] {
      for (std::size_t item = thread; item < items; item += count()) {
        stopIfAsked();
        work(item, thread);
      }
    });
  }
  for (std::future<void>& share : shares) share.get();
}

void Threads::forEachInOrder(std::size_t items, std::size_t window,
                             const std::function<void(std::size_t)>& work,
                             const std::function<void(std::size_t)>& finish) const {
  for (std::size_t first = 0; first < items; first += window) {
    const std::size_t wave = std::min(window, items - first);
    forEach(wave, [&](std::size_t item, int /*thread*/) { work(first + item); });
    for (std::size_t item = 0; item < wave; ++item) finish(first + item);
  }
}

}  // namespace morris
