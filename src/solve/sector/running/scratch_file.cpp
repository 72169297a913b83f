#include "solve/sector/running/scratch_file.h"

#include <fcntl.h>
#include <tbb/global_control.h>

#include <exception>
#include <utility>

#include "system/files.h"

namespace morris {
namespace {

std::span<std::byte> chunkOf(std::span<std::uint8_t> bytes, std::size_t index) {
  const std::size_t at = index * ScratchFile::chunkBytes;
  return std::as_writable_bytes(
      bytes.subspan(at, std::min(ScratchFile::chunkBytes, bytes.size() - at)));
}

/// Work that mostly waits for the disk goes on beside the solve, unless that has just one thread.
std::launch besideTheSolve() {
  using tbb::global_control;
  return global_control::active_value(global_control::max_allowed_parallelism) > 1
             ? std::launch::async
             : std::launch::deferred;
}

}  // namespace

ScratchFile::~ScratchFile() {
  if (file_ && std::uncaught_exceptions() > 0 && options_.discardScratch)
    options_.discardScratch(std::move(*file_));
}

ScratchFile::Chunks ScratchFile::reserve(std::size_t bytes) {
  if (!file_) {
    file_ = std::make_unique<Descriptor>(PendingFile(report_.folder / "scratch").path(), O_RDWR);
    // A copy in the cache would take the very memory that the file is there to save.
    file_->bypassCache();
  }
  Chunks chunks;
  std::uint64_t& end = report_.peakScratchBytes;
  while (chunks.size() * chunkBytes < bytes) {
    if (free_.empty()) free_.push_back(std::exchange(end, end + chunkBytes));
    chunks.push_back(free_.back());
    free_.pop_back();
  }
  return chunks;
}

std::future<void> ScratchFile::startWriting(std::span<std::uint8_t> bytes,
                                            const Chunks& chunks) const {
  return std::async(besideTheSolve(), [this, bytes, &chunks] {
    for (std::size_t index = 0; index < chunks.size(); ++index) {
      threads_.stopIfAsked();
      file_->write(chunkOf(bytes, index), chunks[index]);
    }
  });
}

void ScratchFile::read(std::span<std::uint8_t> bytes, const Chunks& chunks) const {
  threads_.forEach(chunks.size(), [&](std::size_t index, int /*thread*/) {
    file_->read(chunkOf(bytes, index), chunks[index]);
  });
}

}  // namespace morris
