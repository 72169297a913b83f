#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.h"
#include "store/database_home.h"

namespace morris::cli {

inline constexpr int exitDone = 0;
inline constexpr int exitCheckFailed = 1;
inline constexpr int exitBadInput = 2;
inline constexpr int exitMachineFault = 3;

struct SharedOptions {
  std::optional<std::string> db;
  std::optional<int> threads;
  std::optional<std::string> output;
  bool quiet = false;
  std::vector<std::string> changes;
  std::optional<std::string> format;
  std::vector<std::string> formats;  ///< those that the command offers
};

/// What the shared options give a running command.
class Context {
 public:
  explicit Context(SharedOptions options);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const SharedOptions& options() const { return options_; }
  std::string format() const;

  /// With the changes of --set.
  Rules rules(const std::string& nameOrPath) const;
  DatabaseHome home() const;
  /// Solves a small game on demand.
  Database database(const Rules& rules) const;

  /// Standard output, or the file of -o. A failed write throws MachineError.
  std::ostream& out();
  /// For a library that writes by itself: the empty file that finish() puts in the place of -o.
  std::filesystem::path outputFile();
  /// Whether out() is a terminal that wants colour.
  bool colour() const;
  /// A remark on standard error, unless --quiet.
  void note(std::string_view text) const;

  /// Flushes the result, and only now replaces the file of -o.
  void finish();

 private:
  struct Resources;

  SharedOptions options_;
  std::unique_ptr<Resources> resources_;
};

/// One line on standard error, whatever --quiet says.
void reportError(std::string_view message);

}  // namespace morris::cli
