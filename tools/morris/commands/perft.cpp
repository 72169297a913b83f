#include "commands/commands.h"
#include "commands/position_options.h"
#include "plumbing/progress.h"
#include "report/report.h"

namespace morris::cli {
namespace {

struct PerftArguments {
  std::string depth;
  PositionOptions position;
};

int runPerft(const PerftArguments& arguments, Context& context) {
  const Rules rules = context.game();
  const int depth = wholeNumber("DEPTH", arguments.depth, 1, maxPerftDepth);
  const Rules endless = withoutDrawRules(rules);
  const Position root = arguments.position.betweenMoves(endless, context).shown();
  const auto count = [&] {
    Progress progress(context, "counting");
    return perft(rules, root, depth, {.onProgress = [&](double done) { progress.update(done); }});
  };
  return context.print(count());
}

}  // namespace

void addPerftCommand(const Command& parent) {
  const Command command =
      parent.add("perft", "Count the sequences of moves, to test a move generator",
                 {"morris perft nine 5", "morris perft lasker 3 --moves \"d6 f4\" --format json"});
  auto& arguments = command.onRun(runPerft);
  command.game();
  command.argument("DEPTH", arguments.depth, "Count for 1 to so many plies");
  arguments.position.addTo(command);
  command.formats({Format::text, Format::json});
}

}  // namespace morris::cli
