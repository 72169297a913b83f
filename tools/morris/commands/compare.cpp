#include "base/error.h"
#include "commands/commands.h"
#include "commands/vary_option.h"
#include "notation/rule_file.h"
#include "report/report.h"

namespace morris::cli {
namespace {

struct CompareArguments {
  std::optional<std::string> second;
  VaryOption vary;
};

int compareVariants(const CompareArguments& arguments, Context& context) {
  if (arguments.second) throw InputError("--vary compares one game with itself, so name only one");
  const Rules game = loadRules(context.options().game);
  const std::vector<Variant> variants =
      variantsOf(game, arguments.vary.fields(), context.changes());
  std::vector<TableSet> games;
  for (const Variant& variant : variants) {
    context.protect(variant.rules.files);
    if (variant.problem.empty()) games.emplace_back(variant.rules);
  }
  solveAll(games, context);
  const Rules shared{.name = game.name, .changes = context.options().changes};
  const StartValues starts = startValuesOf(shared.label(), variants, context.means());
  // Only the values tell which variants need the tables for their move limit.
  std::vector<TableSet> lacking;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    if (starts.values[index].value_or(Worth()).doubt() == Doubt::limitTables)
      lacking.push_back(limitTablesOf(variants[index].rules));
  }
  if (lacking.empty()) return context.print(starts);
  solveAll(lacking, context);
  return context.print(startValuesOf(shared.label(), variants, context.means()));
}

int runCompare(const CompareArguments& arguments, Context& context) {
  if (!arguments.vary.given.empty()) return compareVariants(arguments, context);
  if (context.format() == Format::csv)
    throw InputError("only a comparison with --vary is written as csv");
  const Both<Rules> rules = {loadRules(context.options().game),
                             context.rules(arguments.second.value_or(context.options().game))};
  if (!arguments.second && context.options().changes.empty()) {
    throw InputError("name a second game, or change a rule with --set KEY=VALUE");
  }
  context.protect(rules[0].files);
  Oracles oracles(context.means());
  const Comparison comparison = compareGames(oracles.of(rules[0]), oracles.of(rules[1]));
  for (std::size_t game = 0; game < rules.size(); ++game) {
    context.noteDoubt(comparison.doubtIn(game), rules.at(game));
  }
  return context.print(comparison);
}

}  // namespace

void addCompareCommand(const Command& parent) {
  const Command command = parent.add(
      "compare", "Show where two sets of rules on one board part",
      {"morris compare three three-no-ban", "morris compare three --set moving=jump",
       "morris compare three tic-tac-toe --format json",
       "morris compare three --vary moving=none,slide,hop,jump --vary first_man_not_on=,b2"});
  auto& arguments = command.onRun(runCompare);
  command.game();
  command.argument("OTHER", arguments.second,
                   "The second game, which alone --set changes (default: the first)");
  arguments.vary.addTo(command);
  command.formats({Format::text, Format::json, Format::csv});
}

}  // namespace morris::cli
