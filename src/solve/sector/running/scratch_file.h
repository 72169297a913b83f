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

  /// The report names its folder, and is told its size. It is made when it is first needed.
  ScratchFile(const SolveOptions& options, SolveReport& report)
      : options_(options), report_(report) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  Chunks reserve(std::size_t bytes);
  void release(const Chunks& chunks) { free_.insert(free_.end(), chunks.rbegin(), chunks.rend()); }

  // The bytes must be whole pages.
  /// Both must last until it is done, which may be only once it is waited for.
  std::future<void> startWriting(std::span<std::uint8_t> bytes, const Chunks& chunks) const;
  void read(std::span<std::uint8_t> bytes, const Chunks& chunks) const;

 private:
  const SolveOptions& options_;
  SolveReport& report_;
  Threads threads_{options_.stop};
  std::unique_ptr<Descriptor> file_;
  Chunks free_;
};

}  // namespace morris
