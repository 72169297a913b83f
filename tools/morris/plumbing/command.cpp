#include "plumbing/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "plumbing/manual.h"
#include "values/oracle.h"

namespace morris::cli {
namespace {

constexpr const char* sharedGroup = "Shared options";

using Store = std::function<void(const std::string&)>;

CLI::Option* addText(CLI::App& app, const std::string& name, const std::string& placeholder,
                     const Store& store, const std::string& help) {
  return app.add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

CLI::Option* addRepeated(CLI::App& app, const std::string& name, const std::string& placeholder,
                         std::vector<std::string>& values, const std::string& help) {
  const auto append = [&values](const CLI::results_t& given) {
    values.insert(values.end(), given.begin(), given.end());
    return true;
  };
  return app.add_option(name, append, help)->type_name(placeholder)->take_all();
}

Store numberStore(const std::string& name, int least, int most, std::optional<int>& value) {
  return [=, &value](const std::string& text) { value = wholeNumber(name, text, least, most); };
}

/// "4GB", "1.5g" or "512 MiB".
std::optional<std::uint64_t> bytesIn(std::string text) {
  std::map<std::string, double> units;
  for (int power = 0; const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = std::pow(1000, ++power);
    units[prefix + "ib"] = std::pow(1024, power);
  }
  using Reader = CLI::AsNumberWithUnit;
  const Reader read(units, Reader::Options(Reader::CASE_INSENSITIVE | Reader::UNIT_REQUIRED));
  try {
    const double bytes = text.find_first_of("0123456789") != std::string::npos && read(text).empty()
                             ? std::stod(text)
                             : 0;
    return bytes >= 1 && bytes < 1e19 ? std::optional(static_cast<std::uint64_t>(bytes))
                                      : std::nullopt;
  } catch (const CLI::ValidationError&) {
    return std::nullopt;
  }
}

void addSharedOptions(CLI::App& app, SharedOptions& options) {
  const auto path = [&options](const char* name, std::optional<std::string>& value) {
    return [name, &value, &options](const std::string& text) {
      if (text.empty()) throw InputError(fmt::format("{} needs a path", name));
      // Once before the command, and once after it.
      if (value.value_or(text) != text) {
        options.remarks.push_back(
            fmt::format("{0} {1} overrides {0} {2}", name, text, value.value_or("")));
      }
      value = text;
    };
  };
  addText(app, "--db", "DIR", path("--db", options.db),
          "Where databases are kept (default: $MORRIS_DB, else ~/.local/share/morris)")
      ->group(sharedGroup);
  addText(app, "--threads", "N", numberStore("--threads", 1, 1024, options.threads),
          "Use at most so many threads (default: all cores)")
      ->group(sharedGroup);
  addText(app, "--search-limit", "N",
          numberStore("--search-limit", 1, 100'000'000, options.searchLimit),
          fmt::format("Positions that a search may look at in a large game (default: {})",
                      defaultSearchLimit))
      ->group(sharedGroup);
  addText(app, "-o,--output", "FILE", path("-o", options.output), "Write the result to a file")
      ->group(sharedGroup);
  app.add_flag_callback(
         "-q,--quiet", [&options] { options.quiet = true; }, "Print no progress or remarks")
      ->group(sharedGroup);
}

/// The innermost command that the line has named so far, and its full name.
std::pair<const CLI::App*, std::string> namedCommand(const CLI::App& program) {
  const CLI::App* app = &program;
  std::string name = program.get_name();
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    name += " " + app->get_name();
  }
  return {app, name};
}

std::vector<std::string> subcommandNames(const CLI::App& app) {
  return mapped(app.get_subcommands({}), &CLI::App::get_name);
}

std::string explainExtra(const CLI::App& program) {
  const auto [app, name] = namedCommand(program);
  const std::string extra = program.remaining(true).front();
  std::vector<std::string> known = subcommandNames(*app);
  if (extra.starts_with('-')) {
    known.clear();
    for (const CLI::Option* option : app->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  }
  if (known.empty()) {
    return fmt::format("{} is one argument too many for `{}`; put a list in quotes", quote(extra),
                       name);
  }
  return fmt::format(
      "`{}` has no {} {}{}", name, extra.starts_with('-') ? "option" : "command", quote(extra),
      didYouMean(extra.substr(0, extra.find('=')), known, "; see `" + name + " --help`"));
}

/// Adds the command and those under it. The shared options are listed once, for the program.
void collectHelp(const CLI::App& app, const std::string& name, std::vector<CommandHelp>& all) {
  CommandHelp help{.usage = name, .summary = app.get_description(), .examples = app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (!all.empty() && (option->get_group() == sharedGroup || option == app.get_help_ptr()))
      continue;
    const std::string names = option->get_name(option->get_positional(), !option->get_positional());
    if (option->get_positional()) {
      const std::string shown = names + (option->get_items_expected_max() > 1 ? "..." : "");
      help.usage += option->get_required() ? " " + shown : " [" + shown + "]";
    }
    const std::string placeholder = option->get_expected_max() == 0 ? "" : option->get_type_name();
    help.options.push_back({.name = names + " " + placeholder, .text = option->get_description()});
  }
  all.push_back(help);
  for (const CLI::App* command : app.get_subcommands({})) {
    collectHelp(*command, name + " " + command->get_name(), all);
  }
}

}  // namespace

Command Command::add(const std::string& name, const std::string& summary,
                     const std::vector<std::string>& examples) const {
  CLI::App& app = *app_->add_subcommand(name, summary);
  app.footer(fmt::format("Examples:\n  {}", fmt::join(examples, "\n  ")));
  addSharedOptions(app, invocation_->options);
  app.preparse_callback([&options = invocation_->options](std::size_t /*left*/) {
    options.formats = {Format::text};
  });
  return {app, *invocation_};
}

void Command::argument(const std::string& name, std::string& value, const std::string& help) const {
  addText(*app_, name, "", [&value](const std::string& text) { value = text; }, help)->required();
}

void Command::argument(const std::string& name, std::optional<std::string>& value,
                       const std::string& help) const {
  option(name, "", value, help);
}

void Command::arguments(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) const {
  app_->add_option(name, values, help)->type_name("");
}

void Command::flag(const std::string& name, bool& value, const std::string& help) const {
  app_->add_flag_callback(name, [&value] { value = true; }, help);
}

void Command::option(const std::string& name, const std::string& placeholder,
                     std::optional<std::string>& value, const std::string& help) const {
  addText(*app_, name, placeholder, [&value](const std::string& text) { value = text; }, help);
}

void Command::option(const std::string& name, const std::string& placeholder,
                     std::vector<std::string>& values, const std::string& help) const {
  addRepeated(*app_, name, placeholder, values, help);
}

void Command::number(const std::string& name, int least, int most, std::optional<int>& value,
                     const std::string& help) const {
  addText(*app_, name, "N", numberStore(name, least, most, value), help);
}

void Command::size(const std::string& name, std::optional<std::uint64_t>& value,
                   const std::string& help) const {
  const auto store = [name, &value](const std::string& text) {
    value = bytesIn(text);
    if (!value) {
      throw InputError(fmt::format("{} must be a size with its unit, such as 4GB or 500MB, not {}",
                                   name, quote(text)));
    }
  };
  addText(*app_, name, "SIZE", store, help);
}

void Command::choice(const std::string& name, const std::vector<std::string>& choices,
                     std::optional<std::string>& value, const std::string& help) const {
  const auto store = [=, &value](const std::string& text) {
    value = choices[oneOf(name, text, choices)];
  };
  addText(*app_, name, joined(choices, "|"), store, help);
}

void Command::game(const std::string& help) const {
  argument("RULES", invocation_->options.game, help);
  allowChanges();
}

void Command::allowChanges() const {
  option("--set", "KEY=VALUE", invocation_->options.changes,
         "Change one rule; a list is a1,b2, and nothing after = clears the rule");
}

void Command::formats(std::vector<Format> offered) const {
  SharedOptions& options = invocation_->options;
  if (const auto svg = std::ranges::find(offered, Format::svg); svg != offered.end()) {
    offered.insert(svg + 1, {Format::pdf, Format::png});
    flag("--bare", options.isBare, "Leave values, title and legend out of a picture");
    const auto storeWidth = [&options](const std::string& text) {
      options.width = Length::parse(text);
      if (options.width) return;
      throw InputError(
          "--width must be a length from 10px to 500cm with its unit, such as 120mm, 4.5in, 300pt "
          "or 800px, not " +
          quote(text));
    };
    addText(*app_, "--width", "LENGTH", storeWidth,
            "Lay a picture out for this width, such as 120mm or 800px");
  }
  const std::vector<std::string> names = mapped(offered, formatName);
  const auto store = [=, &options](const std::string& text) {
    options.format = offered[oneOf("--format", text, names)];
  };
  addText(*app_, "--format", joined(names, "|"), store,
          "The form of the result (default: " + names[0] + ")");
  app_->preparse_callback([&options, offered](std::size_t /*left*/) { options.formats = offered; });
}

void Command::writesFolder() const {
  app_->get_option("-o")->type_name("FOLDER")->description("Write into this folder");
  app_->preparse_callback(
      [&options = invocation_->options](std::size_t /*left*/) { options.wantsFolder = true; });
}

void Command::onRun(Action action) const {
  // An inner command's callback runs first, and it is the one that is meant.
  app_->callback([invocation = invocation_, action = std::move(action)] {
    if (!invocation->action) invocation->action = action;
  });
}

int runCommandLine(int argc, char** argv, std::span<void (*const)(const Command&)> commands) {
  CLI::App program("Solves the morris games exactly. RULES is a shipped game or a rule file.",
                   "morris");
  Command::Invocation invocation;
  program.set_version_flag("--version", fmt::format("morris {}", programVersion()));

  program.add_flag_callback(
      "--manual",
      [&] {
        invocation.action = [&](Context& context) {
          std::vector<CommandHelp> help;
          collectHelp(program, program.get_name(), help);
          context.out() << manualPage(help);
          return exitDone;
        };
      },
      "Print the man page");
  program.require_subcommand(0, 1);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  program.get_formatter()->enable_footer_formatting(false);  // an example must stay on its line
#endif
  program.footer("Start with `morris solve`. `morris COMMAND --help` has examples.");
  addSharedOptions(program, invocation.options);
  // Each takes time to declare, so it stops at the one that the first word names.
  for (const auto declare : commands) {
    declare(Command(program, invocation));
    if (argc > 1 && subcommandNames(program).back() == argv[1]) break;
  }
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return Context({}).run([&](Context& context) { return program.exit(request, context.out()); });
  } catch (const CLI::ExtrasError&) {
    throw InputError(explainExtra(program));
  } catch (const CLI::ParseError& error) {
    throw InputError(
        fmt::format("{}; see `{} --help`", printable(error.what()), namedCommand(program).second));
  }
  if (!invocation.action) {
    const auto [app, name] = namedCommand(program);
    throw InputError(fmt::format("`{}` needs a command: {}; see `{} --help`", name,
                                 listed(subcommandNames(*app), "or"), name));
  }
  return Context(invocation.options).run(invocation.action);
}

}  // namespace morris::cli
