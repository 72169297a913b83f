#pragma once

// Defined only in a program that runs under the leak sanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier): the names are the sanitizer's
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_disable();
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_enable();
// NOLINTEND(bugprone-reserved-identifier)

namespace morris {

/// Graphviz and Fontconfig never free some of what they allocate. While this lives, that is not
/// reported.
class ToleratedLeaks {
 public:
  ToleratedLeaks() {
    if (__lsan_disable != nullptr) __lsan_disable();
  }
  ToleratedLeaks(const ToleratedLeaks&) = delete;
  ToleratedLeaks& operator=(const ToleratedLeaks&) = delete;
  ~ToleratedLeaks() {
    if (__lsan_enable != nullptr) __lsan_enable();
  }
};

}  // namespace morris
