#include "plumbing/output.h"

#include <unistd.h>

#include <cstdio>

#include "base/error.h"
#include "base/text.h"
#include "plumbing/signals.h"
#include "system/machine.h"

namespace morris::cli {
namespace {

namespace fs = std::filesystem;

/// Writes to a C stream, and throws with the system's reason as soon as that fails.
class CheckedBuffer : public std::streambuf {
 public:
  CheckedBuffer(std::FILE* file, std::string name) : file_(file), name_(std::move(name)) {
    check(file_ != nullptr);
  }
  CheckedBuffer(const CheckedBuffer&) = delete;
  CheckedBuffer& operator=(const CheckedBuffer&) = delete;
  ~CheckedBuffer() override {
    if (file_ != stdout) std::fclose(file_);
  }

 protected:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    check(size == 0 || std::fwrite(text, static_cast<std::size_t>(size), 1, file_) == 1);
    return size;
  }
  int overflow(int letter) override {
    check(std::fputc(letter, file_) != EOF);
    return letter;
  }
  int sync() override {
    check(std::fflush(file_) == 0);
    return 0;
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) throwSystemError("write", name_);
  }

  std::FILE* file_;
  std::string name_;
};

/// To open /dev/stdout by its name would start afresh a file that the shell is adding to.
std::FILE* openToAdd(const fs::path& path) {
  const fs::path target = followLinks(path);
  const auto number = parseInteger(target.filename().string());
  std::error_code missing;
  if (number && fs::equivalent(target.parent_path(), "/dev/fd", missing)) {
    return fdopen(dup(static_cast<int>(*number)), "wb");
  }
  return std::fopen(path.c_str(), "ab");
}

}  // namespace

Output::Output(std::optional<std::string> path, const std::string& option)
    : path_(std::move(path)) {
  if (!path_) return;
  if (fs::is_directory(*path_)) {
    throw InputError(option + " needs a file, and " + quote(*path_) + " is a folder");
  }
  if (const fs::path folder = fs::absolute(*path_).parent_path(); !fs::is_directory(folder)) {
    throw InputError(option + ": there is no folder " + printable(folder.string()));
  }
}

std::ostream& Output::stream() {
  if (buffer_) return stream_;
  const std::string name = path_.value_or("to standard output");
  std::FILE* file = stdout;
  if (path_) file = openToAdd(isReplaceable(name) ? pendingFile() : fs::path(name));
  buffer_ = std::make_unique<CheckedBuffer>(file, name);
  stream_.rdbuf(buffer_.get());
  stream_.exceptions(std::ios::badbit);
  return stream_;
}

fs::path Output::pendingFile() {
  if (!path_ || !isReplaceable(*path_)) {
    throw InputError("this format needs a file to write; add -o FILE");
  }
  if (!pending_) removeOnInterrupt(pending_.emplace(*path_).path());
  return pending_->path();
}

bool Output::isTerminal() const { return !path_ && isatty(STDOUT_FILENO) == 1; }

std::uint64_t Output::room() const {
  return path_ && isReplaceable(*path_)
             ? availableDisk(fs::absolute(followLinks(*path_)).parent_path())
             : UINT64_MAX;
}

void Output::finish() {
  if (buffer_) stream_.flush();
  if (pending_) pending_->commit();
  pending_.reset();
}

}  // namespace morris::cli
