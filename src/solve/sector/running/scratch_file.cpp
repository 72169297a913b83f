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

ScratchFile::Copy::Copy(ScratchFile& file, std::span<std::uint8_t> bytes)
    : file_(file), chunks_(file.reserve(bytes.size())) {
  writing_ = std::async(besideTheSolve(), [this, bytes] {
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
      file_.threads_.stopIfAsked();
      file_.file_->write(chunkOf(bytes, index), chunks_[index]);
    }
  });
}

ScratchFile::Copy::~Copy() {
  writing_ = {};
  file_.free_.insert(file_.free_.end(), chunks_.rbegin(), chunks_.rend());
}

void ScratchFile::Copy::finish() {
  if (writing_.valid()) writing_.get();
}

void ScratchFile::Copy::readInto(std::span<std::uint8_t> bytes) const {
  file_.threads_.forEach(chunks_.size(), [&](std::size_t index, int /*thread*/) {
    file_.file_->read(chunkOf(bytes, index), chunks_[index]);
  });
}

}  // namespace morris
