#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "export/picture/position_picture.h"
#include "input_file.h"
#include "notation/batch.h"
#include "notation/fen.h"
#include "position_options.h"
#include "report/batch.h"
#include "report/csv.h"

namespace morris::cli {
namespace {

constexpr int defaultLineLength = 20;

struct Arguments {
  std::string rules;
  PositionOptions position;
  std::optional<std::string> batch;
  std::optional<int> lineLength;
};

BestMoves answerTo(BatchRow& row, const Oracle& oracle, const Context& context) {
  if (!row.position) return {};
  if (!row.clock) return oracle.best(*row.position, row.owing);
  const Assessment assessment = assessAtClock(oracle, *row.position, *row.clock, row.owing);
  if (!assessment.areBestCertain()) {
    row.remarks.push_back(
        fmt::format("the move limit could change this answer; `{}` builds the tables that tell",
                    limitCommand(oracle.rules(), context.style())));
  }
  std::vector<Move> moves = assessment.best();
  std::ranges::sort(moves);
  return {assessment.value, moves};
}

int answerBatch(const Rules& rules, const std::string& path, Context& context) {
  const std::string& format = context.format();
  const bool asJson = format.starts_with("json");
  if (!asJson && format != "csv" && (format != "text" || context.options().format)) {
    throw InputError("--batch writes csv or json, not " + format);
  }
  if (asJson) context.protect({path});
  InputFile input(path);
  const Oracle oracle = context.adviser(rules);
  BatchReader reader(rules, input.lines());
  BatchWriter writer(rules, reader.otherColumns(), asJson);
  const bool isTerminal = context.output().isTerminal();
  const auto write = [&](const std::string& text) {
    context.out() << (isTerminal ? printable(text, "\n") : text);
  };
  if (input.lines().isLive()) context.out() << std::unitbuf;
  const bool isInPlace = context.writesOver(path);
  if (isInPlace) {
    for (const CsvRow& row : reader.title()) write(csvLine(row.cells));
  } else if (!reader.title().empty()) {
    context.note(input.lines().place(reader.title().front().line) +
                 ": what stands above the header is taken for a title, and left out");
  }
  write(writer.header());
  int status = exitDone;
  while (auto row = reader.next()) {
    const std::string place = input.lines().place(row->line);
    const std::string line = writer.line(*row, answerTo(*row, oracle, context));
    for (const std::string& remark : row->remarks)
      context.note(fmt::format("{}: {}", place, remark));
    if (!row->position) {
      reportError(row->problem);
      status = exitBadInput;
    }
    if (isInPlace && !row->isWhole) {
      throw InputError(place +
                       ": the file is left as it was, since part of this row would be lost");
    }
    write(line);
  }
  return status;
}

int run(const Arguments& arguments, Context& context) {
  const Rules rules = context.rules(arguments.rules);
  if (arguments.batch) {
    if (arguments.position.isGiven() || arguments.lineLength) {
      throw InputError(
          "--batch reads its positions from the file, and takes no position or --line");
    }
    return answerBatch(rules, *arguments.batch, context);
  }
  const Situation situation = arguments.position.read(rules, context);
  const std::string& format = context.format();
  if (format == "fen") {
    context.out() << fenOf(situation) << '\n';
    return exitDone;
  }
  if (situation.owing && (format == "csv" || format == "svg")) {
    throw InputError(format + " cannot show a capture that is owed; use text or json");
  }
  const bool showsLine = format != "csv" && format != "svg";
  const Advice advice = advise(context.adviser(rules), situation,
                               showsLine ? arguments.lineLength.value_or(defaultLineLength) : 0);
  if (format == "svg") {
    context.out() << positionSvg(situation.game, advice.assessment);
    return exitDone;
  }
  if (format == "csv") {
    for (const std::string& note : notesOn(advice, context.style())) context.note(note);
  }
  return context.print(advice);
}

}  // namespace

void addBestCommand(const Command& parent) {
  const Command command =
      parent.add("best", "Rank the moves of a position, or of each in a batch",
                 {"morris best three --moves \"a1 b2 c3\"",
                  "morris best three --white a1,b2,c1 --black a2,b1 --to-move black --format json",
                  "morris best three --batch data/tables/three.csv -o answers.csv"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  arguments.position.addTo(command);
  arguments.position.addClockTo(command);
  command.option("--batch", "FILE", arguments.batch,
                 "Answer each row of a CSV file; - is standard input");
  command.number("--line", 0, 10'000, arguments.lineLength,
                 "Plies of the best line to show (default: 20)");
  command.allowChanges();
  command.formats({"text", "json", "csv", "svg", "fen", "jsonl"});
}

}  // namespace morris::cli
