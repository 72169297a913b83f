#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace morris {

/// Keeps the things that were used last, within a budget. Each has bytes(). Safe for many threads.
template <class Thing>
class Recent {
 public:
  using Held = std::shared_ptr<const Thing>;

  explicit Recent(std::size_t budget) : budget_(budget) {}

  /// Calls `make` if the thing is not there. Other threads go on meanwhile.
  template <class Make>
  Held find(std::uint64_t key, Make make) {
    Held thing;
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = newer_.find(key); found != newer_.end()) return found->second;
      if (auto node = older_.extract(key)) thing = std::move(node.mapped());
    }
    if (!thing) thing = std::make_shared<const Thing>(make());
    const std::scoped_lock lock(mutex_);
    const std::size_t bytes = thing->bytes() + bookkeeping;
    if (newerBytes_ + bytes > budget_ / 2) {
      older_ = std::exchange(newer_, {});
      newerBytes_ = 0;
    }
    newerBytes_ += bytes;
    return newer_[key] = thing;
  }

 private:
  static constexpr std::size_t bookkeeping = sizeof(Thing) + 128;

  std::size_t budget_;
  std::mutex mutex_;
  /// Each has half the budget. When the newer is full, whatever is left in the older goes.
  std::unordered_map<std::uint64_t, Held> newer_;
  std::unordered_map<std::uint64_t, Held> older_;
  std::size_t newerBytes_ = 0;
};

}  // namespace morris
