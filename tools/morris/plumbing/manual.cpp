#include "plumbing/manual.h"

#include <fmt/format.h>

#include <span>

#include "base/text.h"
#include "base/version.h"

namespace morris::cli {
namespace {

constexpr std::string_view closingSections = R"(.SH EXIT STATUS
0 when done; 1 if a check failed or a verdict is not the expected one; 2 for bad input or usage;
3 for a fault of the machine or the database.
.SH ENVIRONMENT
.TP
.B MORRIS_DB
The folder for databases. Without it they go to $XDG_DATA_HOME/morris or ~/.local/share/morris.
.TP
.B NO_COLOR
Switches colour off.
.SH SEE ALSO
The manual is installed in share/doc/morris, and the rule files and claim files in share/morris.
)";

/// As text, whatever it starts with.
std::string roff(std::string_view text) {
  return "\\&" + respelled(text, {{'-', "\\-"}, {'\\', "\\e"}});
}

std::string optionList(const std::vector<OptionHelp>& options) {
  std::string text;
  for (const OptionHelp& option : options) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(option.name), roff(option.text));
  }
  return text;
}

}  // namespace

std::string manualPage(const std::vector<CommandHelp>& commands) {
  const CommandHelp& program = commands.front();
  std::string page = fmt::format(
      ".TH MORRIS 1 \"\" \"morris {}\"\n.ad l\n.SH NAME\nmorris \\- solve the morris games "
      "exactly\n"
      ".SH SYNOPSIS\n.B morris\n.I COMMAND\n[\\fIOPTION\\fR...]\n.SH DESCRIPTION\n{}\n"
      ".SH OPTIONS\n{}.SH COMMANDS\n",
      programVersion(), roff(program.summary), optionList(program.options));
  for (const CommandHelp& command : std::span(commands).subspan(1)) {
    page += fmt::format(".SS {}\n{}.\n{}.PP\n.nf\n{}\n.fi\n", roff(command.usage),
                        roff(command.summary), optionList(command.options), roff(command.examples));
  }
  return page += closingSections;
}

}  // namespace morris::cli
