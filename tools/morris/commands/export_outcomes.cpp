#include <fcntl.h>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "commands/commands.h"
#include "packing/outcome_writer.h"
#include "plumbing/long_task.h"
#include "values/oracle.h"

namespace morris::cli {
namespace {

int runExportOutcomes(Context& context) {
  const Rules rules = context.game();
  const std::optional<std::string>& path = context.options().output;
  if (!path || !isReplaceable(*path))
    throw InputError("outcomes need a file to write; add -o FILE");
  const TableRatings ratings(context.oracle(rules));
  const std::filesystem::path work = followLinks(*path) += ".unfinished";
  const Descriptor lock(work, O_RDWR | O_CREAT);
  if (!lock.tryLock()) throw MachineError("another export is writing " + printable(*path));
  OutcomeWriter writer(ratings, work);
  runLongTask(
      context, "packing the outcomes of " + rules.label(),
      context.style().command("export outcomes", rules.arguments(), {"-o", pathArgument(*path)}),
      std::nullopt,
      [&](const SolveOptions& options) { writer.pack({options.stop}, options.onProgress); });
  writer.write(context.out());
  // The work is kept until the file is in its place, in case the disk is too full for both.
  context.output().finish();
  std::filesystem::remove(work);
  return exitDone;
}

}  // namespace

void addExportOutcomesCommand(const Command& parent) {
  const Command command = parent.add(
      "outcomes", "Write one small file that tells a program which moves win, draw or lose",
      {"morris export outcomes six -o six.outcomes"});
  command.onRun(runExportOutcomes);
  command.game();
  command.formats({Format::outcomes});
}

}  // namespace morris::cli
