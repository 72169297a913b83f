#include <fmt/format.h>

#include "base/text.h"
#include "game/names.h"
#include "report/report.h"

namespace morris {

std::string render(const CheckReport& report, const Style& /*style*/) {
  const StoredTables& tables = report.tables;
  std::string text =
      fmt::format("{}: the checksums of all {} tables hold; signature {}\n",
                  printable(tables.set().label()), tables.sectors().size(), tables.signature());
  if (report.isComplete) {
    text += fmt::format("The values of all {} stored arrangements follow from their moves.\n",
                        grouped(report.positions));
  } else {
    text += fmt::format(
        "The values of {} positions follow from their moves: up to {} from each {}sector, with "
        "seed {}. --all tries every one.\n",
        grouped(report.positions), grouped(report.options.sample),
        report.sectorsNotStored > 0 ? "stored " : "", report.options.seed);
  }
  if (tables.rules().hasBans()) {
    text +=
        fmt::format("In {} of them a side has a step from mill to mill, which starts a ban.{}\n",
                    grouped(report.startingBans),
                    report.isComplete ? "" : " More of those were drawn beside that sample.");
  }
  if (report.sectorsNotStored > 0) {
    text += fmt::format(
        "Not checked: the values of {}, which are not stored but found by search from the "
        "others.\n",
        counted(report.sectorsNotStored, "sector", "sectors"));
  }
  return text;
}

std::string render(const OutcomeCheck& check, const Style& /*style*/) {
  return fmt::format(
      "{}: the checksums hold, and all {} entries of its {} agree with the database.\n",
      printable(check.file), grouped(check.entries), counted(check.tables, "table", "tables"));
}

std::string render(const Rules& rules, const std::vector<ProvenValue>& values,
                   const Style& /*style*/) {
  std::string text = fmt::format("The proof holds under {} ({}), by the rules alone.\n",
                                 printable(rules.label()), fingerprint(rules));
  for (const ProvenValue& value : values) {
    const Colour winner = value.forWhite == Outcome::win ? Colour::white : Colour::black;
    const std::string result =
        value.forWhite == Outcome::draw
            ? "draw, since each side has a strategy that never loses"
            : fmt::format("{} wins within {} against every reply", playerName(winner),
                          pliesText(value.replay.longestWin));
    text +=
        fmt::format("{}: {} ({} replayed{}).\n", capitalised(whereText(rules.board, value.after)),
                    result, counted(value.replay.positions, "position", "positions"),
                    value.appliesDrawRules ? ", with the draw rules applied" : "");
  }
  return text;
}

}  // namespace morris
