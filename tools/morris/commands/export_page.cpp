#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "notation/rule_file.h"
#include "web/page.h"

namespace morris::cli {
namespace {

struct ExportPageArguments {
  std::vector<std::string> rules;
};

int runExportPage(const ExportPageArguments& arguments, Context& context) {
  const std::vector<Rules> games =
      context.games(arguments.rules.empty() ? defaultGames() : arguments.rules);
  try {
    Oracles oracles(context.means());
    const std::string html = pageHtml(games, oracles);
    context.out() << html;
    return exitDone;
  } catch (const UnfitForPage& error) {
    throw InputError(fmt::format("{}; open it with `{}`, or play it with `{}`", error.what(),
                                 context.style().command("serve", error.rules->arguments()),
                                 context.style().command("play", error.rules->arguments())));
  }
}

}  // namespace

void addExportPageCommand(const Command& parent) {
  const Command command =
      parent.add("page", "Write one HTML file to play and explore in, with no server or network",
                 {"morris export page -o morris.html",
                  "morris export page achi nine-holes tic-tac-toe -o others.html"});
  auto& arguments = command.onRun(runExportPage);
  command.arguments("RULES", arguments.rules,
                    "Games in which a line wins (default: " + listed(defaultGames(), "and") + ")");
  command.allowChanges();
  command.formats({Format::html});
}

}  // namespace morris::cli
