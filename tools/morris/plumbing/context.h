#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "export/picture/figure_file.h"
#include "plumbing/output.h"
#include "report/style.h"
#include "tables/table_source.h"

namespace morris {
class DatabaseHome;
class Oracle;
class OutcomeFile;
class Reach;
struct Means;
}  // namespace morris

namespace morris::cli {

inline constexpr int exitDone = 0;
inline constexpr int exitCheckFailed = 1;
inline constexpr int exitBadInput = 2;
inline constexpr int exitMachineFault = 3;

struct SharedOptions {
  std::optional<std::string> db;
  std::optional<int> threads;
  std::optional<int> searchLimit;
  std::optional<std::string> output;
  bool wantsFolder = false;           ///< whether -o names one
  std::optional<std::string> folder;  ///< that, in the place of `output`
  bool quiet = false;
  std::string game;
  std::vector<std::string> changes;
  std::optional<Format> format;
  std::vector<Format> formats = {Format::text};  ///< those that the command offers
  bool isBare = false;
  std::optional<Length> width;
  std::vector<std::string> remarks;  ///< on the command line
};

/// What the shared options give a running command.
class Context {
 public:
  /// Returns the exit status.
  using Action = std::function<int(Context&)>;

  explicit Context(SharedOptions options);

  /// Runs a command, and only then replaces the file of -o. To a fault of a database it adds the
  /// command that mends it.
  int run(const Action& action);

  const SharedOptions& options() const { return options_; }
  Format format() const { return format_; }

  /// Those of --set.
  std::vector<Field> changes() const;
  /// With those changes.
  Rules rules(const std::string& nameOrPath) const;
  Rules game() const { return rules(options_.game); }
  std::vector<Rules> games(const std::vector<std::string>& names) const;
  /// Throws InputError if a file stands in its place.
  DatabaseHome home() const;
  /// Whether one does, which `best` takes for a file of outcomes.
  bool hasOutcomes() const;
  /// That file, or another. Throws InputError unless it serves these rules.
  std::unique_ptr<const OutcomeFile> outcomes(const Rules& rules,
                                              const std::optional<std::string>& path = {}) const;
  /// Solves a small game on demand.
  SharedSource open(const TableSet& tables);
  /// open() and --search-limit, for the library.
  Means means();
  Oracle oracle(const Rules& rules);
  /// Works it out for a small game.
  std::shared_ptr<const Reach> reach(const Rules& rules) const;

  /// Standard output, or the file of -o. A failed write throws MachineError.
  std::ostream& out() { return output_.stream(); }
  /// Writes a result there, as report/report.h renders it, and returns exitDone.
  template <class... Parts>
  int print(const Parts&... result) {
    const std::string text = render(result..., style());
    out() << text;
    return exitDone;
  }
  bool wantsPicture() const { return isPicture(format_); }
  /// That of --width.
  ShownWidth width() const {
    return options_.width ? ShownWidth(options_.width->pixels()) : std::nullopt;
  }
  /// Writes a figure or the pages of a document there, and returns exitDone.
  int draw(const std::vector<Picture>& pages);
  Output& output() { return output_; }
  /// Whether -o names this input, which is standard input for "-".
  bool writesOver(const std::string& input) const;
  /// Throws InputError if it does so for any of them.
  void protect(const std::vector<std::string>& inputs) const;
  Style style() const;
  /// A remark on standard error, unless --quiet.
  void note(std::string_view text) const;
  /// One on why some values are undecided, if they are.
  void noteDoubt(Doubt doubt, const Rules& rules) const;

 private:
  std::filesystem::path homePath() const;

  SharedOptions options_;
  Format format_;
  Output output_;
  std::shared_ptr<void> threadLimit_;
  std::vector<TableSet> opened_;
};

/// One line on standard error, whatever --quiet says.
void reportError(std::string_view message);

}  // namespace morris::cli
