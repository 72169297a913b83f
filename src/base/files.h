#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace morris {

/// The whole of a file that the user named. Throws InputError if it cannot be read or is longer
/// than `maxBytes`.
std::string readUserFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Throws MachineError "cannot ACTION PATH: REASON", with the reason that `errno` holds.
[[noreturn]] void throwSystemError(std::string_view action, const std::filesystem::path& path);

/// A file that is written beside its target and takes its place only once it is complete, so that
/// a failure leaves the target as it was.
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
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path pending_;
};

/// Replaces `target` with `text`, all or nothing.
void writeWholeFile(const std::filesystem::path& target, std::string_view text);

}  // namespace morris
