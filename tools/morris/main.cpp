#include <array>
#include <exception>
#include <filesystem>
#include <new>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "plumbing/signals.h"

namespace morris::cli {
namespace {

void addExportCommand(const Command& program) {
  const Command exports = program.add(
      "export", "Write a table, a graph, a page or a site to play on, or a file of outcomes",
      {"morris export table three -o three.csv",
       "morris export graph three --depth 2 -o opening.svg", "morris export page -o morris.html"});
  addExportTableCommand(exports);
  addExportGraphCommand(exports);
  addExportPageCommand(exports);
  addExportSiteCommand(exports);
  addExportOutcomesCommand(exports);
}

constexpr std::array commands = {
    addRulesCommand, addSolveCommand,   addDbCommand,       addBestCommand,
    addStatsCommand, addPathCommand,    addExportCommand,   addVerifyCommand,
    addTipsCommand,  addCompareCommand, addCheckCommand,    addPlayCommand,
    addServeCommand, addEngineCommand,  addAnnotateCommand, addPerftCommand};

std::string adviceFor(const Fault& error) {
  const Remedy remedy = error.remedy;
  if (remedy == Remedy::nameFolder) return " with --db or MORRIS_DB";
  if (remedy == Remedy::otherFolder) return "; --db names another folder";
  if (remedy == Remedy::moveLimit) return "; add --set move_limit=PLIES";
  if (remedy == Remedy::playOn)
    return "; to play on, add --set " + joined(error.changes, " --set ");
  if (remedy == Remedy::searchLimit) return "; a higher --search-limit looks further";
  if (remedy == Remedy::smallerGraph)
    return "; narrow it with --depth N, --fold, --best or a later position (--moves)";
  if (remedy == Remedy::otherPort) return "; --port names another, and --port 0 picks a free one";
  return remedy == Remedy::otherFormat ? " --format dot does without it" : "";
}

int run(int argc, char** argv) {
  try {
    return runCommandLine(argc, argv, commands);
  } catch (const CheckFailure& error) {
    reportError(error.what());
    return exitCheckFailed;
  } catch (const Fault& error) {
    reportError(error.what() + adviceFor(error));
    if (dynamic_cast<const InputError*>(&error) != nullptr) return exitBadInput;
  } catch (const std::bad_alloc&) {
    reportError("out of memory");
  } catch (const std::filesystem::filesystem_error& error) {
    reportError(problemText(error));
  } catch (const std::exception& error) {
    reportError(error.what());
  }
  return exitMachineFault;
}

}  // namespace
}  // namespace morris::cli

int main(int argc, char** argv) {
  morris::cli::handleSignals();
  return morris::cli::run(argc, argv);
}
