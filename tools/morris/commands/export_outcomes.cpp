#include "commands/export_outcomes.h"

#include <fcntl.h>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "commands/commands.h"
#include "packing/outcome_writer.h"
#include "plumbing/long_task.h"
#include "store/database_home.h"
#include "values/oracle.h"

namespace morris::cli {
namespace {

int runExportOutcomes(Context& context) {
  const Rules rules = context.game();
  const std::optional<std::string>& path = context.options().output;
  if (!path || !isReplaceable(*path))
    throw InputError("outcomes need a file to write; add -o FILE");
  writeOutcomes(
      context, context.oracle(rules), *path, context.output(),
      context.style().command("export outcomes", rules.arguments(), {"-o", pathArgument(*path)}));
  return exitDone;
}

}  // namespace

void writeOutcomes(const Context& context, const Oracle& oracle, const std::filesystem::path& path,
                   Output& output, const std::string& commandToGoOn) {
  const TableRatings ratings(oracle);
  const std::filesystem::path work = followLinks(path) += unfinishedExtension;
  const Descriptor lock(work, O_RDWR | O_CREAT);
  if (!lock.tryLock()) throw MachineError("another export is writing " + printable(path.string()));
  OutcomeWriter writer(ratings, work);
  runLongTask(
      context, "packing the outcomes of " + oracle.rules().label(), commandToGoOn, std::nullopt,
      [&](const SolveOptions& options) { writer.pack({options.stop}, options.onProgress); });
  writer.write(output.stream());
  // The work is kept until the file is in its place, in case the disk is too full for both.
  output.finish();
  std::filesystem::remove(work);
}

void addExportOutcomesCommand(const Command& parent) {
  const Command command = parent.add(
      "outcomes", "Write one small file that tells a program which moves win, draw or lose",
      {"morris export outcomes six -o six.outcomes"});
  command.onRun(runExportOutcomes);
  command.game();
  command.formats({Format::outcomes});
}

}  // namespace morris::cli
