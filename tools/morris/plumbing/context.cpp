#include "plumbing/context.h"

#include <fmt/format.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "notation/rule_file.h"
#include "plumbing/output_format.h"
#include "plumbing/progress.h"
#include "solve/on_demand.h"
#include "surveys/reachable.h"
#include "system/machine.h"
#include "values/oracle.h"
#include "values/outcome_advice.h"

namespace morris::cli {
namespace {

SharedOptions tidied(SharedOptions options) {
  if (options.output == "-") options.output.reset();
  if (options.wantsFolder) options.folder.swap(options.output);
  std::map<std::string, std::string> settings;
  for (const std::string& change : options.changes) {
    std::string& earlier = settings[parseSetting(change, "--set ").key];
    if (!earlier.empty() && earlier != change) {
      options.remarks.push_back(fmt::format("--set {} overrides --set {}", change, earlier));
    }
    earlier = change;
  }
  return options;
}

Format formatOf(SharedOptions& options) {
  if (!options.format)
    return formatForFile(options.output.value_or(""), options.formats, options.remarks);
  // It may have been given to an outer command.
  if (std::ranges::count(options.formats, *options.format) > 0) return *options.format;
  throw InputError("this command writes only " + listed(mapped(options.formats, formatName), "or"));
}

}  // namespace

Context::Context(SharedOptions options)
    : options_(tidied(std::move(options))), format_(formatOf(options_)), output_(options_.output) {
  if (!wantsPicture() && (options_.width || (options_.isBare && format_ != Format::dot))) {
    throw InputError(
        fmt::format("{} is for a picture, not {}; add -o with a file named .svg, .pdf or .png",
                    options_.width ? "--width" : "--bare", formatName(format_)));
  }
  if (wantsPicture() && format_ != Format::svg && output_.isTerminal()) {
    throw InputError(
        fmt::format("a terminal cannot show {0}; add -o FILE.{0}", formatName(format_)));
  }
  if (const auto threads = options_.threads ? options_.threads : containerCores()) {
    threadLimit_ = std::make_shared<tbb::global_control>(
        tbb::global_control::max_allowed_parallelism, *threads);
  }
}

int Context::run(const Action& action) {
  for (const std::string& remark : options_.remarks) note(remark);
  try {
    const int status = action(*this);
    output_.finish();
    return status;
  } catch (const TableError& error) {
    const auto game = std::ranges::find_if(opened_, [&](const TableSet& tables) {
      return error.place.ends_with(tables.fingerprint());
    });
    if (game == opened_.end()) throw;
    throw MachineError(
        fmt::format("{}; `{}` rebuilds it", error.what(), solveCommand(game->rules, style())));
  } catch (const DamagedOutcomes& error) {
    throw MachineError(fmt::format("{}; get another copy, or export it again", error.what()));
  } catch (const WrongValue& error) {
    if (opened_.empty()) throw;
    throw CheckFailure(
        fmt::format("{}; `{}` rebuilds the database", error.what(),
                    style().command("solve", opened_.back().rules.arguments(), {"--force"})));
  }
}

std::vector<Field> Context::changes() const {
  return mapped(options_.changes, [](auto& change) { return parseSetting(change, "--set "); });
}

std::vector<Rules> Context::games(const std::vector<std::string>& names) const {
  return mapped(names, [&](const std::string& name) { return rules(name); });
}

Rules Context::rules(const std::string& nameOrPath) const {
  Rules rules = changeRules(loadRules(nameOrPath), changes());
  protect(rules.files);
  return rules;
}

std::filesystem::path Context::homePath() const {
  return options_.db ? std::filesystem::path(*options_.db) : DatabaseHome::fromEnvironment().path();
}

DatabaseHome Context::home() const {
  if (!hasOutcomes()) return DatabaseHome(homePath());
  throw InputError(
      fmt::format("{} is a file, and this needs a folder of databases; a file of outcomes serves "
                  "only `best` in "
                  "text, JSON or CSV, and `check --outcomes`",
                  printable(homePath().string())));
}

bool Context::hasOutcomes() const {
  std::error_code unknown;
  return std::filesystem::is_regular_file(homePath(), unknown);
}

std::unique_ptr<const OutcomeFile> Context::outcomes(const Rules& rules,
                                                     const std::optional<std::string>& path) const {
  const std::string name = path ? *path : homePath().string();
  protect({name});
  auto file = std::make_unique<const OutcomeFile>(openUserFile(name), name);
  requireRulesOf(*file, rules);
  return file;
}

SharedSource Context::open(const TableSet& tables) {
  opened_.push_back(tables);
  std::optional<Progress> progress;  // its thread would slow the start of every command
  if (!home().hasFinished(tables)) progress.emplace(*this, "solving " + tables.label());
  return openOrSolve(tables, home(), "`" + solveCommand(tables.rules, style()) + "`",
                     {.onProgress =
                          [&](double done) {
                            if (progress) progress->update(done);
                          },
                      .onRemark = [&](std::string_view remark) { note(remark); }});
}

Means Context::means() {
  Means means = {.open = [this](const TableSet& tables) { return open(tables); }};
  if (options_.searchLimit) means.searchLimit = *options_.searchLimit;
  return means;
}

Oracle Context::oracle(const Rules& rules) { return {rules, means()}; }

std::shared_ptr<const Reach> Context::reach(const Rules& rules) const {
  return reachOf(rules, home(), "`" + reachCommand(rules, style()) + "`");
}

int Context::draw(const std::vector<Picture>& pages) {
  const std::string bytes = figureFile(pages, format_, options_.width);
  out() << bytes;
  if (const auto warning =
          options_.width ? smallTextWarning(pages, *options_.width) : std::nullopt) {
    note(*warning);
  }
  return exitDone;
}

bool Context::writesOver(const std::string& input) const {
  return options_.output && isSameFile(input == "-" ? "/dev/stdin" : input, *options_.output);
}

void Context::protect(const std::vector<std::string>& inputs) const {
  for (const std::string& input : inputs) {
    if (!writesOver(input)) continue;
    throw InputError(fmt::format(
        "-o {} is a file that this command reads, and what it holds would be lost; name another",
        options_.output.value_or("")));
  }
}

Style Context::style() const {
  const char* refusal = std::getenv("NO_COLOR");
  Style style{format_, output_.isTerminal() && (refusal == nullptr || *refusal == '\0')};
  if (options_.db) style.sharedOptions = {"--db", pathArgument(*options_.db)};
  return style;
}

void Context::note(std::string_view text) const {
  if (!options_.quiet) std::cerr << printable(text) + '\n';
}

void Context::noteDoubt(Doubt doubt, const Rules& rules) const {
  if (doubt == Doubt::none) return;
  note("some values are undecided because " + doubtAdvice(doubt, rules, style()));
}

void reportError(std::string_view message) { std::cerr << "morris: " + printable(message) + '\n'; }

}  // namespace morris::cli
