#include "batch_answers.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "export/picture/worksheet.h"
#include "input_file.h"
#include "notation/batch.h"
#include "report/batch.h"
#include "report/csv.h"

namespace morris::cli {
namespace {

BatchAnswer answerTo(BatchRow& row, bool withAllMoves, const Oracle& oracle,
                     const Context& context) {
  if (!row.position) return {};
  if (!row.clock) {
    return {oracle.best(*row.position, row.owing),
            withAllMoves ? oracle.moves(*row.position, row.owing) : std::vector<ValuedMove>()};
  }
  const Assessment assessment = assessAtClock(oracle, *row.position, *row.clock, row.owing);
  if (!(withAllMoves ? assessment.isExact() : assessment.areBestCertain())) {
    row.remarks.push_back(
        fmt::format("the move limit could change this answer; `{}` builds the tables that tell",
                    limitCommand(oracle.rules(), context.style())));
  }
  std::vector<Move> moves = assessment.best();
  std::ranges::sort(moves);
  return {{assessment.value, moves}, assessment.moves};
}

/// Says what there is to say of the row, and returns whether it is good.
bool report(const BatchRow& row, InputFile& input, const Context& context) {
  for (const std::string& remark : row.remarks) {
    context.note(fmt::format("{}: {}", input.lines().place(row.line), remark));
  }
  if (!row.position) reportError(row.problem);
  return row.position.has_value();
}

/// The text of the cells on one line, without the empty ones.
std::string wordsOf(std::vector<std::string> cells) {
  std::erase_if(cells, [](const std::string& cell) { return trim(cell).empty(); });
  return respelled(joined(cells, trim, " "), {{'\n', " "}, {'\t', " "}});
}

Worksheet::Problem problemOf(const Rules& rules, const Position& position, const BatchRow& row,
                             std::optional<std::size_t> caption) {
  Game game = Game::withoutDrawRules(rules, position);
  if (row.clock) game = gameAtClock(rules, position, *row.clock, row.owing);
  return {.situation = {.game = game, .owing = row.owing},
          .caption = caption ? wordsOf({row.others[*caption]}) : ""};
}

/// Finds the column of captions, and says which others a sheet has no place for.
std::optional<std::size_t> captionColumn(const std::vector<std::string>& columns,
                                         const Context& context) {
  const std::vector<std::string> used = splitWords("value plies best fen moves clock");
  std::optional<std::size_t> caption;
  std::vector<std::string> leftOut;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const std::string name = lettersOf(columns[index]);
    if (name == "caption" && !caption) {
      caption = index;
    } else if (std::ranges::count(used, name) == 0) {
      leftOut.push_back(quote(columns[index]));
    }
  }
  if (!leftOut.empty()) {
    context.note(fmt::format("a sheet shows a column named caption, and leaves out {}",
                             listed(leftOut, "and")));
  }
  return caption;
}

}  // namespace

int drawBatch(const Rules& rules, const std::string& path, Context& context) {
  context.protect({path});
  InputFile input(path);
  BatchReader reader(rules, input.lines());
  const auto caption = captionColumn(reader.otherColumns(), context);
  Worksheet sheet = {
      .title = joined(reader.title(), [](const CsvRow& row) { return wordsOf(row.cells); }, " ")};
  bool areAllGood = true;
  while (const auto row = reader.next()) {
    if (sheet.problems.size() == Worksheet::mostProblems) {
      throw InputError(fmt::format("{}: a sheet holds {} diagrams; split the file",
                                   input.lines().place(row->line), Worksheet::mostProblems));
    }
    areAllGood = report(*row, input, context) && areAllGood;
    if (row->position) sheet.problems.push_back(problemOf(rules, *row->position, *row, caption));
  }
  // Without a bad row, the diagrams after it would have other numbers.
  if (!areAllGood) return exitBadInput;
  if (sheet.problems.empty())
    throw InputError(input.lines().place(1) + ": there is no position to draw");
  return context.draw(context.options().isBare ? sheet.barePages(rules)
                                               : sheet.pages(context.adviser(rules)));
}

int answerBatch(const Rules& rules, const std::string& path, bool withAllMoves, Context& context) {
  const std::string& format = context.format();
  const bool asJson = format.starts_with("json");
  if (!asJson && format != "csv" && (format != "text" || context.options().format)) {
    throw InputError("--batch writes csv, json or a sheet of diagrams, not " + format);
  }
  if (asJson) context.protect({path});
  InputFile input(path);
  const Oracle oracle = context.adviser(rules);
  BatchReader reader(rules, input.lines());
  BatchWriter writer(rules, reader.otherColumns(), asJson, withAllMoves);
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
    const std::string line = writer.line(*row, answerTo(*row, withAllMoves, oracle, context));
    if (!report(*row, input, context)) status = exitBadInput;
    if (isInPlace && !row->isWhole) {
      throw InputError(place +
                       ": the file is left as it was, since part of this row would be lost");
    }
    write(line);
  }
  return status;
}

}  // namespace morris::cli
