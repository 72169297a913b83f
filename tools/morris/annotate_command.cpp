#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "export/annotated_game.h"
#include "input_file.h"
#include "notation/json_text.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::string rules;
  std::string file;
};

/// The document up to its first game, so that games can be written as they are read.
std::string jsonOpening(const Rules& rules) {
  Json json = citationJson(rules);
  json["games"] = Json::array();
  const std::string whole = jsonText(json, -1);
  return whole.substr(0, whole.rfind(']')) + "\n";
}

int run(const Arguments& arguments, Context& context) {
  const Rules rules = context.rules(arguments.rules);
  const std::string format = context.format();
  InputFile input(arguments.file);
  RecordReader reader(input.lines());
  std::optional<GameRecord> record = reader.next();
  if (!record) throw InputError(input.lines().place(1) + ": there is no game to annotate");
  Adviser adviser(context.database(rules));

  const bool asJson = format == "json";
  std::string separator = asJson ? jsonOpening(rules) : "";
  const auto write = [&](const std::string& text) {
    context.out() << separator << text;
    separator = asJson ? ",\n" : "\n";
  };
  int status = exitDone;
  for (std::size_t number = 1; record; record = reader.next(), ++number) {
    try {
      const AnnotatedGame game = {
          .rules = rules,
          .number = number,
          .record = *record,
          .annotation = annotate(adviser, replay(rules, *record, input.lines()))};
      if (asJson) write(game.json());
      if (format == "pgn") write(game.pgn());
      if (format == "text") write(game.text());
    } catch (const InputError& error) {
      reportError(fmt::format("game {}, {}", number, error.what()));
      if (asJson) write(badGameJson(number, *record, error.what()));
      status = exitBadInput;
    }
  }
  if (asJson) context.out() << "\n]}\n";
  // PGN leaves a bad game out, so it must not take the place of the only copy.
  if (std::error_code error;
      status != exitDone &&
      std::filesystem::equivalent(arguments.file, context.options().output.value_or(""), error)) {
    throw InputError(printable(arguments.file) +
                     " is left as it was, since some of its games would be lost");
  }
  return status;
}

}  // namespace

void addAnnotateCommand(const Command& parent) {
  const Command command =
      parent.add("annotate", "Value every move of recorded games, and mark the mistakes",
                 {"morris annotate three data/games/three.pgn",
                  "morris annotate three data/games/three.pgn -o marked.pgn"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.argument("FILE", arguments.file,
                   "Plain moves, Sanmill's PGN or PlayOK's numbers; - is standard input");
  command.allowChanges();
  command.formats({"text", "json", "pgn"});
}

}  // namespace morris::cli
