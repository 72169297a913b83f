#include <fmt/format.h>

#include "analysis/best_report.h"
#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "export/position_picture.h"
#include "input_file.h"
#include "notation/batch.h"
#include "notation/csv_text.h"
#include "notation/fen.h"
#include "notation/json_text.h"
#include "notation/names.h"
#include "position_options.h"

namespace morris::cli {
namespace {

constexpr int defaultLineLength = 20;

struct Arguments {
  std::string rules;
  PositionOptions position;
  std::optional<std::string> batch;
  std::optional<int> lineLength;
};

Json movesRanked(const BestReport& report) {
  Json moves = Json::array();
  for (const RankedMove& ranked : report.assessment.moves) {
    Json& entry = moves.emplace_back(Json{{"move", report.choiceName(ranked.move)}});
    entry.update(valueJson(ranked.value));
    if (ranked.value.isDraw()) {
      entry["replies"] = ranked.replies;
      entry["losing_replies"] = ranked.losingReplies;
    }
    if (ranked.value != ranked.tableValue) entry["without_history"] = valueJson(ranked.tableValue);
  }
  return moves;
}

std::vector<std::string> bestNames(const BestReport& report) {
  std::vector<std::string> names;
  for (const Move move : report.assessment.best()) names.push_back(report.choiceName(move));
  return names;
}

Json reportJson(const BestReport& report) {
  const Rules& rules = report.situation.game.rules();
  const Position position = report.situation.shown();
  const Assessment& assessment = report.assessment;
  Json json = citationJson(rules);
  json.update(positionJson(rules.board, position));
  json["capture_owed"] = report.situation.owing.has_value();
  if (hasFen(rules.board)) json["fen"] = fenOf(report.situation);
  json.update(valueJson(assessment.value));
  json["best"] = bestNames(report);
  json["moves"] = movesRanked(report);
  json["line"] = report.lineNames();
  json["ending"] =
      assessment.ending ? Json(endingText(rules, position, *assessment.ending)) : Json();
  json["without_history"] = valueJson(assessment.tableValue);
  json["exact"] = assessment.isExact();
  json["notes"] = report.notes();
  return json;
}

std::string badRowText(const Rules& rules, const BatchRow& row, bool asJson) {
  if (asJson) {
    Json json = citationJson(rules);
    json.update(
        {{"error", row.problem}, {"value", nullptr}, {"plies", nullptr}, {"best", nullptr}});
    return jsonText(json, -1);
  }
  std::string text;
  for (const std::string& cell : row.cells) text += csvCell(printable(cell)) + ",";
  return text + ",,";
}

std::string answerText(const Database& database, const Position& position, bool asJson) {
  const Board& board = database.rules().board;
  const TableAnswer answer = tableAnswer(database, position);
  if (!asJson) return answerCells(board, position, answer.value, answer.best);
  Json json = citationJson(database.rules());
  json.update(positionJson(board, position));
  json.update(valueJson(answer.value));
  json["best"] = movesJson(board, answer.best);
  return jsonText(json, -1);
}

int answerBatch(const Rules& rules, const std::string& path, Context& context) {
  const std::string format = context.format();
  const bool asJson = format == "json";
  if (!asJson && format != "csv" && (format != "text" || context.options().format)) {
    throw InputError("--batch writes csv or json, not " + format);
  }
  InputFile input(path);
  const Database database = context.database(rules);
  BatchReader reader(rules, input.lines());
  std::ostream& out = context.out();
  if (input.lines().isLive()) out << std::unitbuf;
  if (!asJson) out << fmt::format("{}\n", answerColumns);
  int status = exitDone;
  while (const auto row = reader.next()) {
    if (row->position) {
      out << answerText(database, *row->position, asJson) + "\n";
    } else {
      reportError(row->problem);
      out << badRowText(rules, *row, asJson) + "\n";
      status = exitBadInput;
    }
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
  const Situation situation = arguments.position.situation(rules);
  const std::string format = context.format();
  if (format == "fen") {
    context.out() << fenOf(situation) << '\n';
    return exitDone;
  }
  if (situation.owing && (format == "csv" || format == "svg")) {
    throw InputError(format + " cannot show a capture that is owed; use text or json");
  }
  const bool showsLine = format == "text" || format == "json";
  const BestReport report =
      reportOn(context.database(rules), situation,
               showsLine ? arguments.lineLength.value_or(defaultLineLength) : 0);
  if (format == "text") {
    context.out() << reportText(report, context.colour());
  } else if (format == "json") {
    context.out() << jsonText(reportJson(report)) << '\n';
  } else if (format == "svg") {
    context.out() << positionSvg(situation.game, report.assessment);
  } else {
    for (const std::string& note : report.notes()) context.note(note);

    context.out() << fmt::format("{}\n{}\n", answerColumns,
                                 answerCells(rules.board, situation.game.position(),
                                             report.assessment.value, report.assessment.best()));
  }
  return exitDone;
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
  command.option("--batch", "FILE", arguments.batch,
                 "Answer each row of a CSV file; - is standard input");
  command.number("--line", 0, 10'000, arguments.lineLength,
                 "Plies of the best line to show (default: 20)");
  command.allowChanges();
  command.formats({"text", "json", "csv", "svg", "fen"});
}

}  // namespace morris::cli
