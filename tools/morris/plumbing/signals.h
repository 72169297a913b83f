#pragma once

#include <atomic>
#include <filesystem>

#include "system/descriptor.h"

namespace morris::cli {

/// Sets up how the program ends: quietly on a closed pipe, and tidily on Ctrl-C.
void handleSignals();

/// Deletes this file if Ctrl-C ends the program.
void removeOnInterrupt(const std::filesystem::path& file);

/// While one of these lives, a first Ctrl-C only sets its flag, so that the work can stop itself.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  ~DeferredInterrupt();

  const std::atomic<bool>* flag() const { return &requested_; }

 private:
  std::atomic<bool> requested_ = false;
};

/// Closes the file, and leaves the seconds that deleting a large one takes to a child process. For
/// a program that is about to end, and so need not wait for that child.
void closeInBackground(Descriptor file);

/// If an interrupt was deferred, ends the program by that signal, as a shell expects.
void resumeInterrupt();

}  // namespace morris::cli
