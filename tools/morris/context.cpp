#include "context.h"

#include <tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "notation/rule_file.h"
#include "signals.h"
#include "solve/on_demand.h"

namespace morris::cli {
namespace {

namespace fs = std::filesystem;

/// Writes to a C stream, and throws with the system's reason as soon as that fails.
class CheckedBuffer : public std::streambuf {
 public:
  CheckedBuffer(const fs::path& path, std::string name)
      : file_(path.empty() ? stdout : std::fopen(path.c_str(), "wb")), name_(std::move(name)) {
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

/// A device or a pipe cannot be replaced, only written to.
bool isReplaceable(const fs::path& path) { return !fs::exists(path) || fs::is_regular_file(path); }

}  // namespace

struct Context::Resources {
  std::unique_ptr<tbb::global_control> threadLimit;
  std::unique_ptr<PendingFile> pending;
  std::unique_ptr<CheckedBuffer> buffer;
  std::ostream stream{nullptr};
};

Context::Context(SharedOptions options)
    : options_(std::move(options)), resources_(std::make_unique<Resources>()) {
  if (options_.output == "-") options_.output.reset();
  if (options_.output) {
    const fs::path folder = fs::absolute(*options_.output).parent_path();
    if (fs::is_directory(*options_.output)) {
      throw InputError("-o needs a file, and " + quote(*options_.output) + " is a folder");
    }
    if (!fs::is_directory(folder)) {
      throw InputError("-o: there is no folder " + printable(folder.string()));
    }
  }
  if (options_.threads) {
    resources_->threadLimit = std::make_unique<tbb::global_control>(
        tbb::global_control::max_allowed_parallelism, *options_.threads);
  }
}

Context::~Context() = default;

std::string Context::format() const {
  if (options_.format) return *options_.format;
  const std::string extension =
      lowercase(fs::path(options_.output.value_or("")).extension().string());
  for (const std::string& name : options_.formats) {
    if (extension == "." + name || (extension == ".md" && name == "markdown")) return name;
  }
  return options_.formats.at(0);
}

Rules Context::rules(const std::string& nameOrPath) const {
  return loadRules(nameOrPath, options_.changes);
}

DatabaseHome Context::home() const {
  return options_.db ? DatabaseHome(*options_.db) : DatabaseHome::fromEnvironment();
}

Database Context::database(const Rules& rules) const { return openOrSolve(rules, home()); }

std::ostream& Context::out() {
  if (!resources_->buffer) {
    fs::path path = options_.output.value_or("");
    if (options_.output && isReplaceable(path)) path = outputFile();
    resources_->buffer =
        std::make_unique<CheckedBuffer>(path, options_.output.value_or("to standard output"));
    resources_->stream.rdbuf(resources_->buffer.get());
    resources_->stream.exceptions(std::ios::badbit);
  }
  return resources_->stream;
}

fs::path Context::outputFile() {
  if (!options_.output || !isReplaceable(*options_.output)) {
    throw InputError("this format needs a file to write; add -o FILE");
  }
  if (!resources_->pending) {
    resources_->pending = std::make_unique<PendingFile>(*options_.output);
    removeOnInterrupt(resources_->pending->path());
  }
  return resources_->pending->path();
}

bool Context::colour() const {
  const char* refusal = std::getenv("NO_COLOR");
  return !options_.output && isatty(STDOUT_FILENO) == 1 && (refusal == nullptr || *refusal == '\0');
}

void Context::note(std::string_view text) const {
  if (!options_.quiet) std::cerr << text << '\n';
}

void Context::finish() {
  if (resources_->buffer) resources_->stream.flush();
  if (resources_->pending) resources_->pending->commit();
}

void reportError(std::string_view message) { std::cerr << "morris: " << message << '\n'; }

}  // namespace morris::cli
