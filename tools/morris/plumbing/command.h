#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plumbing/context.h"

namespace CLI {
class App;
}

namespace morris::cli {

/// Declares a command's arguments. It wraps CLI11, so that only one file has to compile that.
/// Every command takes --db, --threads, -o and --quiet.
class Command {
 public:
  using Action = Context::Action;

  /// What the parsed command line leaves behind.
  struct Invocation {
    SharedOptions options;
    Action action;
  };

  Command(CLI::App& app, Invocation& invocation) : app_(&app), invocation_(&invocation) {}

  /// `examples` are whole command lines, shown by --help.
  Command add(const std::string& name, const std::string& summary,
              const std::vector<std::string>& examples) const;

  void argument(const std::string& name, std::string& value, const std::string& help) const;
  void argument(const std::string& name, std::optional<std::string>& value,
                const std::string& help) const;
  void arguments(const std::string& name, std::vector<std::string>& values,
                 const std::string& help) const;

  void flag(const std::string& name, bool& value, const std::string& help) const;
  /// `placeholder` stands for the value in --help, such as "FILE".
  void option(const std::string& name, const std::string& placeholder,
              std::optional<std::string>& value, const std::string& help) const;
  /// An option that may be given many times.
  void option(const std::string& name, const std::string& placeholder,
              std::vector<std::string>& values, const std::string& help) const;
  void number(const std::string& name, int least, int most, std::optional<int>& value,
              const std::string& help) const;
  /// A number of bytes, with its unit.
  void size(const std::string& name, std::optional<std::uint64_t>& value,
            const std::string& help) const;
  /// Takes one of `choices` in any letter case, and stores it as `choices` spells it.
  void choice(const std::string& name, const std::vector<std::string>& choices,
              std::optional<std::string>& value, const std::string& help) const;

  /// Adds RULES and --set, which give Context::game().
  void game(const std::string& help = "A shipped game or a rule file") const;
  /// Adds --set.
  void allowChanges() const;
  /// Adds --format. The default follows from the extension of -o, or else is the first. With
  /// svg come pdf, png, --bare and --width.
  void formats(std::vector<Format> offered) const;
  /// Has -o name a folder, which goes into SharedOptions::folder.
  void writesFolder() const;

  void onRun(Action action) const;

  /// Makes the values that the arguments are read into, and runs `action` on them.
  template <class Arguments>
  Arguments& onRun(int (*action)(const Arguments&, Context&)) const {
    auto values = std::make_shared<Arguments>();
    onRun([values, action](Context& context) { return action(*values, context); });
    return *values;
  }

 private:
  CLI::App* app_;
  Invocation* invocation_;
};

/// Parses the command line against the commands that these functions add, and runs the one named.
/// Throws InputError for bad usage.
int runCommandLine(int argc, char** argv, std::span<void (*const)(const Command&)> commands);

}  // namespace morris::cli
