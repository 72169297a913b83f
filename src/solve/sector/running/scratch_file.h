#pragma once

#include <future>
#include <memory>
#include <span>
#include <vector>

#include "base/threads.h"
#include "solve/sector_solver.h"

namespace morris {

/// Where tables wait that the memory has no room for. Its chunks are used again, since fresh ones
/// are slow. It has no name, so the system deletes it however the process ends.
class ScratchFile {
 public:
  static constexpr std::size_t chunkBytes = 2 << 20;

  /// Where the parts of some bytes are.
  using Chunks = std::vector<std::uint64_t>;

  /// Of some bytes, which must be whole pages. They are written in the background, and must last
  /// until finish() or the destructor has returned.
  class Copy {
   public:
    Copy(ScratchFile& file, std::span<std::uint8_t> bytes);
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy();

    void finish();
    void readInto(std::span<std::uint8_t> bytes) const;

   private:
    ScratchFile& file_;
    Chunks chunks_;
    std::future<void> writing_;
  };

  /// The report names its folder, and is told its size. It is made when it is first needed.
  ScratchFile(const SolveOptions& options, SolveReport& report)
      : options_(options), report_(report) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

 private:
  Chunks reserve(std::size_t bytes);

  const SolveOptions& options_;
  SolveReport& report_;
  Threads threads_{options_.stop};
  std::unique_ptr<Descriptor> file_;
  Chunks free_;
};

}  // namespace morris
