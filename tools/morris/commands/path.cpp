#include "base/text.h"
#include "commands/commands.h"
#include "commands/position_options.h"
#include "report/report.h"

namespace morris::cli {
namespace {

/// Another command would not follow such a game to its end under the same rules.
void noteDrawOnTheWay(const Rules& rules, const std::vector<Move>& moves, const Context& context) {
  Game game(rules);
  game.waive(Ending::repetition);
  for (const Move move : moves) {
    if (game.ending()) {
      context.note("The move limit would end this game earlier; to replay it, add --set " +
                   joined(changesForNoLimit(rules), " --set ") + ".");
      return;
    }
    game.play(move);
  }
}

int runPath(const PositionOptions& position, Context& context) {
  const Rules rules = context.game();
  const Rules endless = withoutDrawRules(rules);
  const Position goal = position.betweenMoves(endless, context).shown();
  const Path path = pathTo(rules, *context.reach(rules), goal);
  context.print(path);
  if (!path.moves) return exitCheckFailed;
  noteDrawOnTheWay(rules, *path.moves, context);
  return exitDone;
}

}  // namespace

void addPathCommand(const Command& parent) {
  const Command command =
      parent.add("path", "Find a game that leads to a position, or show that none does",
                 {"morris path three --white a1,a3,c2 --black a2,b1,b2 --to-move white",
                  "morris path five --white a3,c4,e1 --black b2,b3,c5,e3 --placed --to-move black "
                  "--format json"});
  auto& position = command.onRun(runPath);
  command.game();
  position.addTo(command);
  command.formats({Format::text, Format::json});
}

}  // namespace morris::cli
