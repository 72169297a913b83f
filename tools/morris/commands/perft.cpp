#include <fmt/format.h>

#include "commands/commands.h"
#include "commands/position_options.h"
#include "plumbing/progress.h"
#include "report/report.h"

namespace morris::cli {
namespace {

struct PerftArguments {
  std::string rules;
  std::string depth;
  PositionOptions position;
};

int runPerft(const PerftArguments& arguments, Context& context) {
  const Rules rules = context.rules(arguments.rules);
  const auto depth = parseInteger(arguments.depth);
  if (!depth || *depth < 1 || *depth > maxPerftDepth) {
    throw InputError(fmt::format("DEPTH must be a number of plies from 1 to {}, not {}",
                                 maxPerftDepth, quote(arguments.depth)));
  }
  Rules endless = rules;
  endless.repetitions = endless.moveLimit = std::nullopt;
  const Position root = arguments.position.game(endless, context).position();
  const auto count = [&] {
    Progress progress(context, "counting");
    return perft(rules, root, static_cast<int>(*depth),
                 {.onProgress = [&](double done) { progress.update(done); }});
  };
  return context.print(count());
}

}  // namespace

void addPerftCommand(const Command& parent) {
  const Command command =
      parent.add("perft", "Count the sequences of moves, to test a move generator",
                 {"morris perft nine 5", "morris perft lasker 3 --moves \"d6 f4\" --format json"});
  auto& arguments = command.onRun(runPerft);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.argument("DEPTH", arguments.depth, "Count for 1 to so many plies");
  arguments.position.addTo(command);
  command.allowChanges();
  command.formats({Format::text, Format::json});
}

}  // namespace morris::cli
