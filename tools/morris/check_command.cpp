#include <limits>

#include "base/error.h"
#include "base/files.h"
#include "commands.h"
#include "progress.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::string rules;
  bool all = false;
  bool signature = false;
  bool withLimit = false;
  std::optional<int> sample;
  std::optional<int> seed;
  std::optional<std::string> proof;
};

void checkTables(const Database& database, const Arguments& arguments, Context& context) {
  const Rules& rules = database.rules();
  CheckOptions options{.all = arguments.all};
  options.sample = arguments.sample.value_or(options.sample);
  options.seed = arguments.seed.value_or(options.seed);
  std::optional<Progress> progress(std::in_place, context, "checking " + rules.label());
  options.onProgress = [&](double done) { progress->update(done); };
  try {
    const CheckReport report = checkDatabase(database, options);
    progress.reset();
    context.print(report);
  } catch (const WrongEntry& error) {
    throw WrongValue(wrongEntryText(rules.board, error));
  }
}

int checkAllTables(const Rules& rules, const Arguments& arguments, Context& context) {
  if (arguments.all && (arguments.sample || arguments.seed)) {
    throw InputError("--all tries every position, so it takes no --sample or --seed");
  }
  checkTables(context.database(rules), arguments, context);
  if (rules.tableLimit) return exitDone;
  const Oracle oracle = context.oracle(rules);
  if (const TableValues* stretches = oracle.stretches()) {
    checkTables(stretches->database(), arguments, context);
  } else if (oracle.lacksLimitTables()) {
    context.out() << "Not checked: " << doubtAdvice(Doubt::limitTables, rules, context.style())
                  << ".\n";
  }
  return exitDone;
}

int run(const Arguments& arguments, Context& context) {
  Rules rules = context.rules(arguments.rules);
  if (arguments.withLimit) {
    if (arguments.proof)
      throw InputError("--proof checks no database, so it takes no --with-limit");
    if (!needsLimitTables(rules))
      throw InputError(printable(rules.label()) +
                       " has no tables for a move limit, and needs none");
    rules = limitRules(rules);
  }
  if (arguments.signature) {
    if (arguments.all || arguments.sample || arguments.seed || arguments.proof) {
      throw InputError("--signature checks nothing, so it takes no other option of a check");
    }
    context.out() << valuesSignature(context.database(rules)) << '\n';
    return exitDone;
  }
  if (!arguments.proof) return checkAllTables(rules, arguments, context);
  if (arguments.all || arguments.sample || arguments.seed) {
    throw InputError("--proof checks no database, so it takes no --all, --sample or --seed");
  }
  const std::string& path = *arguments.proof;
  context.protect({path});
  return context.print(rules, checkProof(rules, readUserFile(path, maxProofBytes), path));
}

}  // namespace

void addCheckCommand(const Command& parent) {
  constexpr int most = std::numeric_limits<int>::max();
  const Command command =
      parent.add("check", "Check a stored database, or a proof, against the rules",
                 {"morris check three", "morris check six --sample 1000"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.flag("--all", arguments.all, "Try every position, also of a large game");
  command.number("--sample", 1, most, arguments.sample,
                 "Positions to try in each sector of a large game (default: 200)");
  command.number("--seed", 0, most, arguments.seed, "Picks the sample (default: 1)");
  command.flag("--with-limit", arguments.withLimit, "Take only the tables for the move limit");
  command.option("--proof", "FILE", arguments.proof,
                 "Replay a proof from `morris verify --proof`, with no table and no solver");
  command.flag("--signature", arguments.signature,
               "Only print a hash of the values that does not depend on how they are stored");
  command.allowChanges();
}

}  // namespace morris::cli
