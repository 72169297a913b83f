#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "system/descriptor.h"

namespace morris {

/// The whole of a file that the user named. Throws InputError if it cannot be read or is longer
/// than `maxBytes`.
std::string readUserFile(const std::filesystem::path& path, std::size_t maxBytes = SIZE_MAX);

/// One that is read in parts, so it cannot be a pipe. Throws InputError.
std::unique_ptr<const ByteSource> openUserFile(const std::filesystem::path& path);

/// Throws MachineError "cannot ACTION PATH: REASON", with the reason that `errno` holds.
[[noreturn]] void throwSystemError(std::string_view action, const std::filesystem::path& path);

/// "cannot use PATH: REASON", in place of the standard library's own wording.
std::string problemText(const std::filesystem::filesystem_error& error);

/// Where the path leads, whether or not a file is there yet. It stops at a name such as /dev/fd/1,
/// which stands for a file that is open already.
std::filesystem::path followLinks(std::filesystem::path path);

/// False for a device, a pipe or a file that is open already, which can only be added to.
bool isReplaceable(const std::filesystem::path& path);

/// Whether the two paths lead to one regular file.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// A file that is written beside its target and takes its place only once it is complete, so that
/// a failure leaves the target as it was. It clears away what a killed program left for the same
/// target. A link is written through.
class PendingFile {
 public:
  /// Every unfinished file's name ends so.
  static constexpr std::string_view extension = ".partial";

  explicit PendingFile(const std::filesystem::path& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Where to write. The file exists and starts empty.
  const std::filesystem::path& path() const { return pending_; }
  const std::filesystem::path& target() const { return target_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path pending_;
  /// Locked for as long as its writer lives, which tells it from an abandoned one.
  std::optional<Descriptor> file_;
};

/// Replaces `target` with `text`, all or nothing.
void writeWholeFile(const std::filesystem::path& target, std::string_view text);

}  // namespace morris
