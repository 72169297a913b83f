#include <fmt/core.h>

#include <limits>

#include "analysis/check.h"
#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "progress.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::string rules;
  bool all = false;
  std::optional<int> sample;
  std::optional<int> seed;
};

int checkTables(const Rules& rules, const Arguments& arguments, Context& context) {
  if (arguments.all && (arguments.sample || arguments.seed)) {
    throw InputError("--all tries every position, so it takes no --sample or --seed");
  }
  const Database database = context.database(rules);
  CheckOptions options{.all = arguments.all};
  options.sample = arguments.sample.value_or(options.sample);
  options.seed = arguments.seed.value_or(options.seed);
  CheckReport report;
  {
    Progress progress(context, "checking " + printable(rules.label()));
    options.onProgress = [&](double done) { progress.update(done); };
    report = checkDatabase(database, options);
  }
  context.out() << fmt::format("{}: the checksums of all {} tables hold; signature {}\n",
                               printable(rules.label()), database.sectors().size(),
                               database.signature());
  if (report.isComplete) {
    context.out() << fmt::format("The values of all {} arrangements follow from their moves.\n",
                                 grouped(report.positions));
  } else {
    context.out() << fmt::format(
        "The values of {} positions follow from their moves: up to {} from each sector, with seed "
        "{}. --all tries every one.\n",
        grouped(report.positions), grouped(options.sample), options.seed);
  }
  return exitDone;
}

int run(const Arguments& arguments, Context& context) {
  return checkTables(context.rules(arguments.rules), arguments, context);
}

}  // namespace

void addCheckCommand(const Command& parent) {
  constexpr int most = std::numeric_limits<int>::max();
  const Command command = parent.add("check", "Check a stored database against the rules",
                                     {"morris check three", "morris check six --sample 1000"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.flag("--all", arguments.all, "Try every position, also of a large game");
  command.number("--sample", 1, most, arguments.sample,
                 "Positions to try in each sector of a large game (default: 200)");
  command.number("--seed", 0, most, arguments.seed, "Picks the sample (default: 1)");
  command.allowChanges();
}

}  // namespace morris::cli
