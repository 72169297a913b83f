#include <fmt/format.h>

#include <filesystem>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "base/text_table.h"
#include "commands/commands.h"
#include "commands/export_outcomes.h"
#include "notation/rule_file.h"
#include "outcomes/outcome_file.h"
#include "plumbing/progress.h"
#include "system/machine.h"
#include "web/page_data.h"
#include "web/site/shipping.h"

namespace morris::cli {
namespace {

constexpr std::uint64_t usualWhole = 10'000'000;
/// A browser holds a whole game twice, and must stay under 500 MB.
constexpr std::uint64_t mostWhole = 50'000'000;
constexpr std::uint64_t usualPiece = 4'000'000;
constexpr std::uint64_t leastPiece = 10'000;

struct ExportSiteArguments {
  std::vector<std::string> rules;
  std::optional<std::string> engine;
  std::optional<std::uint64_t> wholeUpTo;
  std::optional<std::uint64_t> pieceSize;
};

/// Where packages put it, or else where tools/wasm does.
std::filesystem::path usualEngine() {
  const std::filesystem::path folder = programPath().value_or("").parent_path();
  const std::filesystem::path installed = folder.parent_path() / "share/morris/wasm";
  return is_directory(installed) ? installed : folder / "wasm";
}

std::string commandAgain(const ExportSiteArguments& arguments, const Context& context) {
  std::vector<std::string> more = {"-o", pathArgument(context.options().folder.value_or(""))};
  for (const std::string& change : context.options().changes)
    more.insert(more.end(), {"--set", change});
  if (arguments.engine) more.insert(more.end(), {"--engine", pathArgument(*arguments.engine)});
  for (const auto& [name, bytes] : {std::pair("--whole-up-to", arguments.wholeUpTo),
                                    std::pair("--piece-size", arguments.pieceSize)}) {
    if (bytes) more.insert(more.end(), {name, fmt::format("{}B", *bytes)});
  }
  return context.style().command("export site", arguments.rules, more);
}

bool holdsOutcomes(const Context& context, const Rules& rules, const std::string& path) {
  try {
    context.outcomes(rules, path)->verifyChecksums();
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const DamagedOutcomes&) {
    return false;
  }
}

/// They take minutes to pack, so they are kept with the database for the next export.
std::unique_ptr<const ByteSource> keptOutcomes(const Context& context, const Oracle& oracle,
                                               const std::string& commandToGoOn) {
  const Rules& rules = oracle.rules();
  const std::string path = context.home().findOrCreate(rules) /
                           fmt::format("limit-{}{}", limitsName(rules), packedExtension);
  if (!holdsOutcomes(context, rules, path)) {
    Output output(path);
    writeOutcomes(context, oracle, path, output, commandToGoOn);
  }
  return openUserFile(path);
}

int runExportSite(const ExportSiteArguments& arguments, Context& context) {
  const std::optional<std::string>& path = context.options().folder;
  const std::uint64_t wholeUpTo = arguments.wholeUpTo.value_or(usualWhole);
  const std::uint64_t pieceSize = arguments.pieceSize.value_or(usualPiece);
  if (!path) throw InputError("a site needs a folder to write; add -o FOLDER");
  if (wholeUpTo > mostWhole)
    throw InputError("--whole-up-to may be at most " + byteSize(mostWhole));
  if (pieceSize < leastPiece)
    throw InputError("--piece-size must be at least " + byteSize(leastPiece));
  const std::vector<Rules> games =
      context.games(arguments.rules.empty() ? defaultGames() : arguments.rules);
  const std::vector<Rules> published = mapped(games, withoutFolders);
  requireOwnNames(published);
  SiteFolder folder(*path, arguments.engine.value_or(usualEngine()), pieceSize);
  const DatabaseHome home = context.home();
  // A missing database is reported before any long work.
  const auto sizes =
      mapped(games, [&](auto& rules) { return wholeBytes(context.oracle(rules), home); });

  Oracles ofClaims(context.means());
  Json shipped = Json::array();
  TextRows rows;
  for (std::size_t game = 0; game < games.size(); ++game) {
    const Oracle oracle = context.oracle(published[game]);
    const bool isWhole = sizes[game] <= wholeUpTo;
    if (isWhole) {
      shipped.push_back(shipWhole(oracle, ofClaims, home, folder));
    } else {
      const auto outcomes = keptOutcomes(context, oracle, commandAgain(arguments, context));
      Progress progress(context, "finding puzzles for " + games[game].label());
      shipped.push_back(
          shipOutcomes(oracle, *outcomes, folder, [&](double done) { progress.update(done); }));
    }
    rows.push_back({printable(published[game].label()), shipped.back()["shipped"]["size"],
                    isWhole ? "whole" : "as outcomes, which the page offers to download"});
  }
  folder.finish(shipped);
  context.out() << fmt::format("{}\n{} has {} in {} files. Put them all on a web host.\n",
                               alignColumns(rows, "lrl"), printable(*path),
                               byteSize(folder.bytes()), grouped(folder.files()));
  return exitDone;
}

}  // namespace

void addExportSiteCommand(const Command& parent) {
  const Command command = parent.add("site", "Write the board for any static web host",
                                     {"morris export site three six nine -o site"});
  auto& arguments = command.onRun(runExportSite);
  command.arguments("RULES", arguments.rules,
                    "Solved games; the page opens with the first (default: " +
                        listed(defaultGames(), "and") + ")");
  command.size(
      "--whole-up-to", arguments.wholeUpTo,
      "Ship a larger database as its outcomes alone (default: " + byteSize(usualWhole) + ")");
  command.size("--piece-size", arguments.pieceSize,
               "Cut the games into files of this size (default: " + byteSize(usualPiece) + ")");
  command.option("--engine", "FOLDER", arguments.engine,
                 "The engine for browsers, if it is not where tools/wasm put it");
  command.allowChanges();
  command.writesFolder();
}

}  // namespace morris::cli
