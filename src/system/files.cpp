#include "system/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "base/error.h"
#include "base/text.h"

namespace morris {

namespace fs = std::filesystem;

namespace {

bool namesOpenFile(const fs::path& path) {
  std::error_code error;
  const fs::path folder = fs::canonical(fs::absolute(path).parent_path(), error);
  return folder == "/dev/fd" ||
         (folder.filename() == "fd" && folder.string().starts_with("/proc/"));
}

/// Deletes the files TARGET.NUMBER.partial that no process is writing.
void removeAbandoned(const fs::path& target) {
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(fs::absolute(target).parent_path(), error)) {
    const fs::path numbered = entry.path().stem();
    if (entry.path().extension() != PendingFile::extension ||
        numbered.stem() != target.filename() || !numbered.has_extension() ||
        !parseInteger(numbered.extension().string().substr(1))) {
      continue;
    }
    const int file = open(entry.path().c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) continue;
    if (flock(file, LOCK_SH | LOCK_NB) == 0) fs::remove(entry.path(), error);
    close(file);
  }
}

}  // namespace

std::unique_ptr<const ByteSource> openUserFile(const fs::path& path) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    throw InputError(printable(path.string()) + " is not a plain file");
  try {
    return std::make_unique<Descriptor>(path, O_RDONLY);
  } catch (const MachineError& error) {
    throw InputError(error.what());
  }
}

std::string readUserFile(const fs::path& path, std::size_t maxBytes) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 65536> chunk{};
  while (file.read(chunk.data(), chunk.size()) || file.gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > maxBytes) {
      throw InputError(fmt::format("{}: the file is larger than the limit of {}",
                                   printable(path.string()), byteSize(maxBytes)));
    }
  }
  if (!file.eof()) {
    const std::string reason = std::strerror(errno);
    throw InputError(fmt::format("cannot read {}: {}", printable(path.string()), reason));
  }
  return text;
}

void throwSystemError(std::string_view action, const fs::path& path) {
  const std::string reason = std::strerror(errno);
  throw MachineError(fmt::format("cannot {} {}: {}", action, printable(path.string()), reason));
}

std::string problemText(const fs::filesystem_error& error) {
  return fmt::format("cannot use {}: {}", printable(error.path1().string()),
                     error.code().message());
}

fs::path followLinks(fs::path path) {
  constexpr int mostLinks = 40;
  std::error_code missing;
  for (int links = 0; fs::is_symlink(path, missing) && !namesOpenFile(path); ++links) {
    errno = ELOOP;
    if (links == mostLinks) throwSystemError("write", path);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

bool isReplaceable(const fs::path& path) {
  const fs::path target = followLinks(path);
  return !namesOpenFile(target) && (!fs::exists(target) || fs::is_regular_file(target));
}

bool isSameFile(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::is_regular_file(one, missing) && fs::equivalent(one, other, missing);
}

PendingFile::PendingFile(const fs::path& target) : target_(followLinks(target)) {
  if (!isReplaceable(target_)) {
    throw MachineError(printable(target.string()) + " is not a file that can be replaced");
  }
  const bool replaces = fs::exists(target_);
  if (access(fs::absolute(target_).parent_path().c_str(), W_OK) != 0 ||
      (replaces && access(target_.c_str(), W_OK) != 0)) {
    throwSystemError("write", target_);
  }
  removeAbandoned(target_);
  do {
    pending_ = fmt::format("{}.{}{}", target_.string(), std::random_device()(), extension);
    flock(file_.emplace(pending_, O_WRONLY | O_CREAT | O_EXCL).number(), LOCK_EX);
  } while (!fs::exists(pending_));  // until it was locked, it looked abandoned
  if (replaces) fs::permissions(pending_, fs::status(target_).permissions());
}

PendingFile::~PendingFile() {
  std::error_code alreadyGone;
  fs::remove(pending_, alreadyGone);
}

void PendingFile::commit() {
  // Or a power cut could leave neither the old bytes nor the new.
  if (file_ && fs::exists(target_)) file_->sync();
  if (std::rename(pending_.c_str(), target_.c_str()) != 0) throwSystemError("write", target_);
}

void writeWholeFile(const fs::path& target, std::string_view text) {
  PendingFile pending(target);
  std::ofstream file(pending.path(), std::ios::binary);
  file << text;
  file.close();
  if (!file) throwSystemError("write", target);
  pending.commit();
}

}  // namespace morris
