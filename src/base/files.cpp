#include "base/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.h"
#include "base/text.h"

namespace morris {

namespace fs = std::filesystem;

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

// A link is followed, so that the file behind it is replaced and the link stays.
PendingFile::PendingFile(const fs::path& target)
    : target_(fs::is_symlink(target) ? fs::weakly_canonical(target) : target),
      pending_(fmt::format("{}.{}{}", target_.string(), getpid(), extension)) {
  if (!std::ofstream(pending_)) throwSystemError("write", target_);
  if (fs::exists(target_)) fs::permissions(pending_, fs::status(target_).permissions());
}

PendingFile::~PendingFile() {
  std::error_code alreadyGone;
  fs::remove(pending_, alreadyGone);
}

void PendingFile::commit() {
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
