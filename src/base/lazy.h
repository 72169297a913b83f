#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace morris {

/// Something that is made when it is first needed, by one thread for all. If making it throws, the
/// next call tries again.
template <class Thing>
class Lazy {
 public:
  template <class Make>
  const Thing& get(Make make) const {
    if (made_ == nullptr) {
      const std::scoped_lock lock(making_);
      if (made_ == nullptr) made_ = &thing_.emplace(make());
    }
    return *made_;
  }

 private:
  mutable std::mutex making_;
  mutable std::optional<Thing> thing_;
  mutable std::atomic<const Thing*> made_ = nullptr;
};

}  // namespace morris
