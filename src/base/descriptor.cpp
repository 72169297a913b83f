#include "base/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace morris {

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : path_(std::move(path)), number_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) throwSystemError("open", path_);
}

Descriptor::Descriptor(Descriptor&& other) noexcept
    : path_(std::move(other.path_)), number_(std::exchange(other.number_, -1)) {}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::uint64_t Descriptor::size() const {
  struct stat status = {};
  if (fstat(number_, &status) != 0) throwSystemError("read", path_);
  return status.st_size;
}

void Descriptor::read(std::span<std::byte> bytes, std::uint64_t offset) const {
  while (!bytes.empty()) {
    const ssize_t done = pread(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0) throwSystemError("read", path_);
    if (done == 0) throw MachineError(printable(path_.string()) + " ends too soon");
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void Descriptor::write(std::span<const std::byte> bytes, std::uint64_t offset) const {
  while (!bytes.empty()) {
    const ssize_t done = pwrite(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0) throwSystemError("write", path_);
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void Descriptor::sync() const {
  if (fsync(number_) != 0) throwSystemError("write", path_);
}

bool Descriptor::tryLock() const {
  if (flock(number_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) throwSystemError("lock", path_);
  return false;
}

void Descriptor::lock() const {
  if (flock(number_, LOCK_EX) != 0) throwSystemError("lock", path_);
}

void Descriptor::closeWithoutWaiting() noexcept {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  if (fork() == 0) {
    // The child holds only the file, until the pipe's end tells it that it is the last to do so.
    constexpr int filesInUse = 1024;
    for (int other = 0; other < std::max(filesInUse, ends[1] + 1); ++other) {
      if (other != number_ && other != ends[0]) close(other);
    }
    char nothing = 0;
    _exit(static_cast<int>(::read(ends[0], &nothing, 1)));
  }
  for (const int number : {std::exchange(number_, -1), ends[0], ends[1]}) close(number);
}

}  // namespace morris
