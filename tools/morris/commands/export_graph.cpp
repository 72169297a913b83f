#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/position_options.h"
#include "export/graph/writers.h"
#include "game/names.h"
#include "game/setup.h"
#include "graph/game_graph.h"
#include "report/report.h"

namespace morris::cli {
namespace {

constexpr int maxDepth = 1000;
constexpr int maxRound = 10'000;
constexpr GraphLimits dotLimits = {.nodes = 20'000, .edges = 200'000};
constexpr GraphLimits partLimits = {.nodes = 200'000, .edges = 2'000'000};
constexpr GraphLimits wholeLimits = {.nodes = maxGraphPositions, .edges = SIZE_MAX};

struct ExportGraphArguments {
  PositionOptions position;
  std::optional<std::string> strategy;
  GraphRequest request;  ///< without those two
};

GraphLimits limitsFor(Format format, const Rules& rules, const GraphRequest& request) {
  if (isPicture(format)) return pictureLimits;
  if (format == Format::dot || format == Format::pgn) return dotLimits;
  if (isListable(rules) && !request.asTree) return wholeLimits;
  // Choosing moves takes a large game's tables, which would make a refusal slow.
  return request.bestOnly || request.strategy ? dotLimits : partLimits;
}

[[noreturn]] void refuseAsTooLarge(Format format, const Rules& rules, const GraphRequest& request) {
  const GraphLimits limits = limitsFor(format, rules, request);
  std::vector<std::string> ways = {request.depth ? "a smaller --depth" : "--depth N"};
  if (!request.fold) ways.emplace_back("--fold");
  if (!request.bestOnly) ways.emplace_back("--best");
  if (!request.strategy) ways.emplace_back("--strategy SIDE");
  if (request.asTree && format != Format::pgn) ways.emplace_back("no --tree");
  ways.emplace_back("a later position (--moves)");
  throw InputError(fmt::format(
      "this graph of {} is too large: the limit in {} is {} positions and {} moves; narrow it with "
      "{}{}",
      printable(rules.label()), formatName(format), grouped(limits.nodes), grouped(limits.edges),
      listed(ways, "or"),
      limits.nodes < limitsFor(Format::graphml, rules, request).nodes
          ? "; --format graphml holds more"
          : ""));
}

void checkStrategy(Colour side, const Position& root, const Oracle& oracle,
                   const Context& context) {
  const Worth value = oracle.ask(root).value();
  oracle.require(value.doubt());
  if (value.isDraw()) {
    context.note(fmt::format("The position is drawn, so {}'s strategy is one that never loses.",
                             playerName(side)));
  } else if (value.isWin() != (side == root.toMove)) {
    throw InputError(
        fmt::format("{} has no strategy that wins or draws here: {}; try --strategy {}",
                    playerName(side), resultText(value, root.toMove), colourName(opposite(side))));
  }
}

int runExportGraph(const ExportGraphArguments& arguments, Context& context) {
  const Format format = context.format();
  const Rules rules = context.game();
  const Situation situation = arguments.position.betweenMoves(rules, context);
  if (arguments.request.round && context.options().isBare) {
    throw InputError("--bare leaves out the values that --round would show; give one of the two");
  }
  if (arguments.request.round && format == Format::pgn)
    throw InputError("PGN cannot show a --round");
  GraphRequest request = arguments.request;
  request.root = situation.game.position();
  request.asTree = request.asTree || format == Format::pgn;
  const Oracle oracle = context.oracle(rules);
  if (arguments.strategy) {
    request.strategy = parseColour(*arguments.strategy);
    checkStrategy(*request.strategy, request.root, oracle, context);
  }
  const auto graph = extractSubgraph(oracle, request, limitsFor(format, rules, request));
  if (!graph) refuseAsTooLarge(format, rules, request);
  context.noteDoubt(graph->doubt, rules);
  const bool isBare = context.options().isBare;
  if (context.wantsPicture()) return context.draw({graphPicture(rules, *graph, isBare)});
  if (format == Format::dot) {
    writeDot(context.out(), rules, *graph, isBare);
  } else if (format == Format::pgn) {
    writePgn(context.out(), situation, *graph);
  } else {
    writeGraphml(context.out(), rules, *graph);
  }
  return exitDone;
}

}  // namespace

void addExportGraphCommand(const Command& parent) {
  const Command command = parent.add(
      "graph", "Write the graph of positions and moves, or draw a part of it",
      {"morris export graph three --fold --depth 2 -o opening.svg",
       "morris export graph three-no-ban --strategy white --fold --tree -o win.svg",
       "morris export graph three --moves b1 --best -o side.dot",
       "morris export graph five --strategy black --depth 4 --fold -o repertoire.pgn",
       "morris export graph three --moves \"b1 b2 a1 c1 a3\" --depth 2 --round 1 -o round.pdf",
       "morris export graph three -o three.graphml"});
  auto& arguments = command.onRun(runExportGraph);
  command.game();
  arguments.position.addTo(command);
  command.number("--depth", 0, maxDepth, arguments.request.depth,
                 "Stop so many plies from the position");
  command.flag("--fold", arguments.request.fold, "Make one node of positions that are symmetric");
  command.flag("--tree", arguments.request.asTree,
               "Repeat a position that is reached in several ways");
  command.flag("--best", arguments.request.bestOnly, "Keep only best moves");
  command.choice("--strategy", {"white", "black"}, arguments.strategy,
                 "Keep one best move for this side, and every reply");
  command.number("--round", 0, maxRound, arguments.request.round,
                 "Colour only what retrograde analysis knows after so many rounds");
  command.formats({Format::dot, Format::graphml, Format::svg, Format::pgn});
}

}  // namespace morris::cli
