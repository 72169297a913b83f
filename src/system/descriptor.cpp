#include "system/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "system/files.h"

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
  // Some file systems cannot do this, above all for a folder.
  if (fsync(number_) != 0 && errno != EINVAL && errno != ENOTSUP) throwSystemError("write", path_);
}

void Descriptor::bypassCache() const {
#ifdef O_DIRECT
  if (std::cmp_equal(sysconf(_SC_PAGESIZE), pageBytes)) fcntl(number_, F_SETFL, O_DIRECT);
#endif
}

bool Descriptor::tryLock() const {
  if (flock(number_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) throwSystemError("lock", path_);
  return false;
}

void Descriptor::lock() const {
  if (flock(number_, LOCK_EX) != 0) throwSystemError("lock", path_);
}

}  // namespace morris
