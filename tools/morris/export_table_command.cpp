#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "export/table/writers.h"
#include "game/names.h"

namespace morris::cli {
namespace {

constexpr std::uint64_t rowsWorthANote = 1'000'000;
constexpr int maxPliesAsked = 10'000;

struct Arguments {
  std::string rules;
  std::vector<std::string> sectors;
  std::optional<std::string> value;
  std::optional<int> leastPlies;
  std::optional<int> mostPlies;
  bool fold = false;
};

std::string sectorsHint(const Rules& rules, const Context& context) {
  // `stats` cannot count every game.
  if (!canCount(rules)) return "";
  return fmt::format("; `{}` lists them",
                     context.command("stats", rules.arguments(), {"--by", "sector"}));
}

Sector parseSector(const Rules& rules, const std::string& text, const Context& context) {
  if (const auto sector = sectorNamed(rules, text)) return *sector;
  throw InputError(fmt::format(
      "{} has no sector {}; a sector is the men on the board and then in hand, the side to move "
      "first, such as {}{}",
      printable(rules.label()), quote(text), sectorsOf(rules).front().name(),
      sectorsHint(rules, context)));
}

TableFilter filterOf(const Arguments& arguments, const Rules& rules, const Context& context) {
  TableFilter filter{
      .leastPlies = arguments.leastPlies, .mostPlies = arguments.mostPlies, .fold = arguments.fold};
  for (const std::string& text : arguments.sectors) {
    filter.sectors.push_back(parseSector(rules, text, context));
  }
  for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) {
    if (arguments.value == outcomeName(outcome)) filter.outcome = outcome;
  }
  if (filter.outcome == Outcome::draw && (filter.leastPlies || filter.mostPlies)) {
    throw InputError("a draw has no plies, so --value draw takes no --min-plies or --max-plies");
  }
  if (filter.leastPlies.value_or(0) > filter.mostPlies.value_or(maxPliesAsked)) {
    throw InputError("--min-plies is more than --max-plies");
  }
  return filter;
}

/// Refuses the whole of a large game, and warns of a large part. It needs no database.
void checkSize(const Rules& rules, const TableFilter& filter, const Context& context) {
  const TableSize extent(rules, filter);
  const std::string size = fmt::format("{} positions, about {} as CSV before any filter or --fold",
                                       grouped(extent.positions), byteSize(extent.bytes));
  if (extent.isTooLarge) {
    throw InputError(fmt::format("the whole table of {} has {}; name a part, such as --sector {}{}",
                                 printable(rules.label()), size, sectorsOf(rules).front().name(),
                                 sectorsHint(rules, context)));
  }
  if (extent.rows > rowsWorthANote) context.note("Going through " + size + ".");
}

int run(const Arguments& arguments, Context& context) {
  const std::string& format = context.format();
  const Rules rules = context.rules(arguments.rules);
  const TableFilter filter = filterOf(arguments, rules, context);
  checkSize(rules, filter, context);
  const PositionTable table(context.database(rules), filter);
  std::uint64_t rows = 0;
  if (format == "sqlite") {
    const std::filesystem::path pending = context.output().pendingFile();
    const std::string target = context.options().output.value_or("");
    requireNoJournal(target);
    rows = writeSqlite(pending, table);
    requireNoJournal(target);  // a long export leaves time to open the old file
  } else {
    rows = format == "json" ? writeJson(context.out(), table) : writeCsv(context.out(), table);
  }
  if (rows == 0) context.note("No position passes the filters, so the table is empty.");
  return exitDone;
}

}  // namespace

void addExportTableCommand(const Command& parent) {
  const Command command = parent.add(
      "table", "Write each position with its value, plies and best moves",
      {"morris export table three -o three.csv", "morris export table three -o three.sqlite",
       "morris export table three --value win --min-plies 9 --fold",
       "morris export table five --sector 3,3,0,0 --value loss --fold -o lost.json"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.option("--sector", "M,W,MH,WH", arguments.sectors,
                 "Only so many men on the board and in hand, the mover's first; may be repeated");
  command.choice("--value", {"win", "draw", "loss"}, arguments.value,
                 "Only this value for the side to move");
  command.number("--min-plies", 0, maxPliesAsked, arguments.leastPlies,
                 "Only wins and losses of at least this depth");
  command.number("--max-plies", 0, maxPliesAsked, arguments.mostPlies,
                 "Only wins and losses of at most this depth");
  command.flag("--fold", arguments.fold, "Write one of each set of symmetric positions");
  command.allowChanges();
  command.formats({"csv", "json", "sqlite"});
}

}  // namespace morris::cli
