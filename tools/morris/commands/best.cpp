#include "base/error.h"
#include "commands/batch_answers.h"
#include "commands/commands.h"
#include "commands/position_options.h"
#include "drawing/diagram.h"
#include "export/picture/position_picture.h"
#include "notation/fen.h"
#include "report/report.h"

namespace morris::cli {
namespace {

constexpr int defaultLineLength = 20;
/// In a larger game, the reasons for mistakes take many times as long as the rest of the answer.
constexpr std::uint64_t mostPositionsExplainedUnasked = 1'000'000'000;

struct BestArguments {
  PositionOptions position;
  std::optional<std::string> batch;
  std::optional<int> lineLength;
  bool allMoves = false;
  bool why = false;
};

template <class AnyAdvice>
int printAdvice(const AnyAdvice& advice, Context& context) {
  if (context.format() == Format::csv) {
    for (const std::string& note : notesOn(advice, context.style())) context.note(note);
  }
  return context.print(advice);
}

int runBest(const BestArguments& arguments, Context& context) {
  const Rules rules = context.game();
  const Format format = context.format();
  // The JSON of one position has every move as it is.
  if (arguments.allMoves && !isJson(format)) throw InputError("--all-moves needs --format json");
  if (arguments.why && (arguments.batch || (format != Format::text && !isJson(format))))
    throw InputError("--why is for one position, in text or JSON");
  if (arguments.batch) {
    if (arguments.position.isGiven() || arguments.lineLength) {
      throw InputError(
          "--batch reads its positions from the file, and takes no position or --line");
    }
    if (context.wantsPicture()) return drawBatch(rules, *arguments.batch, context);
    return answerBatch(rules, *arguments.batch, arguments.allMoves, context);
  }
  const Situation situation = arguments.position.read(rules, context);
  if (format == Format::fen) {
    context.out() << fenOf(situation) << '\n';
    return exitDone;
  }
  if (context.options().isBare) {
    return context.draw({barePicture(rules, situation.turn(), context.width())});
  }
  const bool showsLine = format != Format::csv && !context.wantsPicture();
  if (situation.owesCapture() && !showsLine) {
    throw InputError(std::string(formatName(format)) +
                     " cannot show a capture that is owed; use text or json");
  }
  if (context.hasOutcomes() && !context.wantsPicture()) {
    if (arguments.why || arguments.lineLength > 0)
      throw InputError(std::string(arguments.why ? "--why" : "--line") +
                       " needs a database, since a file of outcomes has no lengths");
    const auto file = context.outcomes(rules);
    RatingSearch search(*file);
    return printAdvice(advise(search, situation), context);
  }
  const Oracle oracle = context.oracle(rules);
  Advice advice =
      advise(oracle, situation, showsLine ? arguments.lineLength.value_or(defaultLineLength) : 0);
  advice.showsMoments = arguments.why;
  if (arguments.why ||
      (format == Format::text && positionBound(rules) <= mostPositionsExplainedUnasked)) {
    explainMistakes(oracle, advice);
  }
  if (context.wantsPicture()) {
    context.noteDoubt(advice.assessment.doubt(), rules);
    return context.draw(positionPicture(situation.game, advice.assessment, context.width()));
  }
  return printAdvice(advice, context);
}

}  // namespace

void addBestCommand(const Command& parent) {
  const Command command =
      parent.add("best", "Rank the moves of a position, or of each in a batch",
                 {"morris best three --moves \"a1 b2 c3\"",
                  "morris best three --white a1,b2,c1 --black a2,b1 --to-move black --format json",
                  "morris best three --batch data/tables/three.csv -o answers.csv",
                  "morris best nine --moves \"d6 f4 d2\" --bare --width 60mm -o diagram.pdf"});
  auto& arguments = command.onRun(runBest);
  command.game();
  arguments.position.addTo(command);
  arguments.position.addClockTo(command);
  command.option("--batch", "FILE", arguments.batch,
                 "Answer each row of a CSV file or list of FENs, or draw them as a worksheet; - is "
                 "standard input");
  command.flag("--all-moves", arguments.allMoves, "In a batch's JSON, add the value of every move");
  command.flag("--why", arguments.why, "Say why each mistake fails, with a diagram");
  command.number("--line", 0, 10'000, arguments.lineLength,
                 "Plies of the best line to show (default: 20)");
  command.formats(
      {Format::text, Format::json, Format::csv, Format::svg, Format::fen, Format::jsonl});
}

}  // namespace morris::cli
