#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "commands/commands.h"
#include "notation/rule_file.h"
#include "system/machine.h"
#include "web/server/http_server.h"
#include "web/server/stored_game.h"

namespace morris::cli {
namespace {

constexpr int defaultPort = 8283;
constexpr const char* firstGame = "nine";

struct ServeArguments {
  std::vector<std::string> rules;
  std::optional<int> port;
  std::optional<std::string> host;
  std::vector<std::string> names;
};

/// Those that are named, with any changes, and then the shipped games as they are.
std::vector<Rules> gamesOf(const ServeArguments& arguments, const Context& context) {
  if (arguments.rules.empty() && !context.options().changes.empty())
    throw InputError("--set needs a game to change");
  std::vector<Rules> games;
  const auto add = [&](const Rules& rules) {
    if (std::ranges::count(games, rules.label(), &Rules::label) == 0) games.push_back(rules);
  };
  std::ranges::for_each(context.games(arguments.rules), add);
  add(loadRules(firstGame));
  for (const std::string& name : shippedGames()) add(loadRules(name));
  return games;
}

/// A command that the page shows is pasted into another terminal, which has its own folder, PATH
/// and environment.
Style styleForAnywhere(const Context& context) {
  namespace fs = std::filesystem;
  Style style = context.style();
  if (const auto program = programPath()) style.program = *program;
  style.folder = fs::current_path();
  style.sharedOptions = {"--db", fs::absolute(context.home().path()).lexically_normal()};
  return style;
}

int runServe(const ServeArguments& arguments, Context& context) {
  if (context.options().output)
    throw InputError("`morris serve` writes no file; `morris export page` does");
  const Routes routes = serverRoutes(gamesOf(arguments, context), context.home(),
                                     styleForAnywhere(context), context.means().searchLimit);
  const Guard guard = {.address = arguments.host.value_or("127.0.0.1"),
                       .otherNames = arguments.names};
  raiseOpenFileLimit();
  HttpServer server(guard, arguments.port.value_or(defaultPort),
                    [&](const Request& request) { return routes.answer(request); });
  context.out() << server.url() << '\n' << std::flush;
  context.note("Open that address in a browser. Ctrl-C stops the server.");
  if (!guard.isLoopback())
    context.note("Whoever can reach this machine can use it, with no password.");
  server.run();
  return exitDone;
}

}  // namespace

void addServeCommand(const Command& parent) {
  const Command command =
      parent.add("serve", "Open a board in the browser, and answer other programs over HTTP",
                 {"morris serve", "morris serve six --set flying=true --port 0"});
  auto& arguments = command.onRun(runServe);
  command.arguments(
      "RULES", arguments.rules,
      "Games to offer beside the shipped ones; the page opens with the first (default: nine)");
  command.number("--port", 0, 65'535, arguments.port,
                 "The port; 0 picks a free one (default: 8283)");
  command.option("--host", "ADDRESS", arguments.host,
                 "The address to listen on (default: 127.0.0.1, for this machine alone)");
  command.option("--allow-host", "NAME", arguments.names,
                 "Also answer to this host name; may be repeated");
  command.allowChanges();
}

}  // namespace morris::cli
