#include <limits>

#include "base/error.h"
#include "commands/commands.h"
#include "plumbing/progress.h"
#include "report/report.h"
#include "system/files.h"

namespace morris::cli {
namespace {

struct CheckArguments {
  bool all = false;
  bool signature = false;
  bool withLimit = false;
  std::optional<int> sample;
  std::optional<int> seed;
  std::optional<std::string> proof;
  std::optional<std::string> outcomes;
};

template <class V>
void checkTables(const DatabaseOf<V>& database, const CheckArguments& arguments, Context& context) {
  CheckOptions options{.all = arguments.all};
  options.sample = arguments.sample.value_or(options.sample);
  options.seed = arguments.seed.value_or(options.seed);
  std::optional<Progress> progress(std::in_place, context, "checking " + database.set().label());
  options.onProgress = [&](double done) { progress->update(done); };
  const CheckReport report = checkDatabase(database, options);
  progress.reset();
  context.print(report);
}

template <class V>
void examine(const Rules& rules, const CheckArguments& arguments, Context& context) {
  const DatabaseOf<V> database(rules, context.open({rules, V::kind}));
  if (arguments.signature) {
    context.out() << valuesSignature(database) << '\n';
  } else {
    checkTables(database, arguments, context);
  }
}

int examineAll(const Rules& rules, const CheckArguments& arguments, Context& context) {
  if (arguments.all && (arguments.sample || arguments.seed)) {
    throw InputError("--all tries every position, so it takes no --sample or --seed");
  }
  arguments.withLimit ? examine<Stretch>(rules, arguments, context)
                      : examine<Value>(rules, arguments, context);
  if (arguments.withLimit || arguments.signature) return exitDone;
  const Oracle oracle = context.oracle(rules);
  if (const TableStretches* stretches = oracle.stretches()) {
    checkTables(stretches->database(), arguments, context);
  } else if (oracle.lacksLimitTables()) {
    context.out() << "Not checked: " << doubtAdvice(Doubt::limitTables, rules, context.style())
                  << ".\n";
  }
  return exitDone;
}

int examineOutcomes(const Rules& rules, const CheckArguments& arguments, Context& context) {
  if (arguments.signature || arguments.withLimit || arguments.sample || arguments.seed ||
      arguments.proof)
    throw InputError("--outcomes compares every entry, so it takes no other option of a check");
  const auto file = context.outcomes(rules, arguments.outcomes);
  Rules limited = rules;
  limited.moveLimit = file->rules().moveLimit;
  limited.endgameLimit = file->rules().endgameLimit;
  const TableRatings ratings(context.oracle(limited));
  std::optional<Progress> progress(std::in_place, context, "checking " + file->name());
  const OutcomeCheck check =
      checkOutcomes(*file, ratings, {}, [&](double done) { progress->update(done); });
  progress.reset();
  return context.print(check);
}

int runCheck(const CheckArguments& arguments, Context& context) {
  const Rules rules = context.game();
  if (arguments.outcomes) return examineOutcomes(rules, arguments, context);
  if (arguments.withLimit && arguments.proof)
    throw InputError("--proof checks no database, so it takes no --with-limit");
  if (arguments.withLimit && !needsLimitTables(rules))
    throw InputError(printable(rules.label()) + " has no tables for a move limit, and needs none");
  if (arguments.signature &&
      (arguments.all || arguments.sample || arguments.seed || arguments.proof))
    throw InputError("--signature checks nothing, so it takes no other option of a check");
  if (!arguments.proof) return examineAll(rules, arguments, context);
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
      parent.add("check", "Check a stored database, a proof or a file of outcomes",
                 {"morris check three", "morris check six --sample 1000"});
  auto& arguments = command.onRun(runCheck);
  command.game();
  command.flag("--all", arguments.all, "Try every position, also of a large game");
  command.number("--sample", 1, most, arguments.sample,
                 "Positions to try in each sector of a large game (default: 200)");
  command.number("--seed", 0, most, arguments.seed, "Picks the sample (default: 1)");
  command.flag("--with-limit", arguments.withLimit, "Take only the tables for the move limit");
  command.option("--proof", "FILE", arguments.proof,
                 "Replay a proof from `morris verify --proof`, with no table and no solver");
  command.option("--outcomes", "FILE", arguments.outcomes,
                 "Compare every entry of a file from `morris export outcomes` with the database");
  command.flag("--signature", arguments.signature,
               "Only print a hash of the values that does not depend on how they are stored");
}

}  // namespace morris::cli
