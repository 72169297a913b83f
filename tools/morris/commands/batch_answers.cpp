#include "commands/batch_answers.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "export/picture/worksheet.h"
#include "game/names.h"
#include "notation/batch.h"
#include "plumbing/input_file.h"
#include "report/batch.h"
#include "report/report.h"
#include "report/table.h"

namespace morris::cli {
namespace {

using Answerer = std::function<BatchAnswer(const Situation&)>;

/// It opens the database or the file of outcomes at once.
Answerer answererFor(const Rules& rules, bool withAllMoves, Context& context) {
  if (!context.hasOutcomes()) {
    return [oracle = context.oracle(rules).opened(), withAllMoves](const Situation& situation) {
      const Inquiry inquiry = oracle.ask(situation.game);
      return BatchAnswer{inquiry.best(),
                         withAllMoves ? inquiry.moves() : std::vector<ValuedMove>()};
    };
  }
  const std::shared_ptr<const OutcomeFile> file = context.outcomes(rules);
  context.note(noLengthsNote);
  return [file, search = RatingSearch(*file), withAllMoves](const Situation& situation) mutable {
    const OutcomeAdvice advice = advise(search, situation);
    return BatchAnswer{advice.best,
                       withAllMoves ? advice.valuedMoves() : std::vector<ValuedMove>()};
  };
}

BatchAnswer answerTo(BatchRow& row, const Answerer& answerer, const Context& context) {
  if (!row.situation) return {};
  BatchAnswer answer = answerer(*row.situation);
  if (const Doubt doubt = answer.doubt(); doubt != Doubt::none) {
    const Worth value = answer.best.value;
    row.remarks.push_back(fmt::format(
        "{} because {}",
        value.isDecided() ? "some moves are undecided"
                          : fmt::format("the value is undecided ({})", outcomeText(value)),
        doubtAdvice(doubt, row.situation->game.rules(), context.style())));
  }
  return answer;
}

/// Says what there is to say of the row, and returns whether it is good.
bool report(const BatchRow& row, InputFile& input, const Context& context) {
  for (const std::string& remark : row.remarks) {
    context.note(fmt::format("{}: {}", input.lines().place(row.line), remark));
  }
  if (!row.situation) reportError(row.problem);
  return row.situation.has_value();
}

/// The text of the cells on one line, without the empty ones.
std::string wordsOf(std::vector<std::string> cells) {
  std::erase_if(cells, [](const std::string& cell) { return trim(cell).empty(); });
  return respelled(joined(cells, trim, " "), {{'\n', " "}, {'\t', " "}});
}

/// Finds the column of captions, and says which others a sheet has no place for.
std::optional<std::size_t> captionColumn(const std::vector<std::string>& columns,
                                         const Context& context) {
  const std::vector<std::string> used = splitWords("value plies best fen moves clock grade");
  std::optional<std::size_t> caption;
  std::vector<std::string> leftOut;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const std::string name = lettersOf(columns[index]);
    if ((name == "caption" || name == "task") && !caption) {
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
    if (!row->situation) continue;
    sheet.problems.push_back(
        {.situation = *row->situation, .caption = caption ? wordsOf({row->others[*caption]}) : ""});
  }
  // Without a bad row, the diagrams after it would have other numbers.
  if (!areAllGood) return exitBadInput;
  if (sheet.problems.empty())
    throw InputError(input.lines().place(1) + ": there is no position to draw");
  if (context.options().isBare) return context.draw(sheet.barePages(rules, context.width()));
  Doubt doubt = Doubt::none;
  const std::vector<Picture> pages = sheet.pages(context.oracle(rules), context.width(), doubt);
  context.noteDoubt(doubt, rules);
  return context.draw(pages);
}

int answerBatch(const Rules& rules, const std::string& path, bool withAllMoves, Context& context) {
  const Format format = context.format();
  const bool asJson = isJson(format);
  if (!asJson && format != Format::csv && (format != Format::text || context.options().format)) {
    throw InputError("--batch writes csv, json or a sheet of diagrams, not " +
                     std::string(formatName(format)));
  }
  if (asJson) context.protect({path});
  InputFile input(path);
  const Answerer answerer = answererFor(rules, withAllMoves, context);
  BatchReader reader(rules, input.lines());
  if (reader.isFenList()) context.protect({path});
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
    const std::string line = writer.line(*row, answerTo(*row, answerer, context));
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
