#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <random>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/play_session.h"
#include "commands/position_options.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/playing.h"
#include "notation/stated_rules.h"
#include "report/report.h"
#include "system/files.h"

namespace morris::cli {
namespace {

constexpr std::size_t maxSavedBytes = 1'000'000;
constexpr int mostSeed = std::numeric_limits<int>::max();
/// A seed that the program picks is short enough to type again.
constexpr std::uint32_t pickedSeeds = 1'000'000;

struct PlayArguments {
  std::optional<std::string> level;
  std::optional<std::string> colour;
  std::optional<int> seed;
  PositionOptions position;
  std::optional<std::string> resume;
  std::optional<std::string> save;
  bool odds = false;
};

int showOdds(const PlayArguments& arguments, const Rules& rules, Context& context) {
  if (arguments.seed || arguments.position.isGiven() || arguments.resume || arguments.save) {
    throw InputError(
        "--odds plays no game, so it takes no --seed, --moves, set-up, --resume or --save");
  }
  std::vector<LevelOdds> table = oddsAgainstRandom(context.oracle(rules));
  // As in a game, --as is the side that the level plays against.
  std::erase_if(table, [&](const LevelOdds& odds) {
    return (arguments.level && arguments.level != levelName(odds.level)) ||
           arguments.colour == colourName(odds.colour);
  });
  return context.print(rules, table);
}

/// A saved game starts with the command that played it, which gives the options left out now.
void inheritOptions(PlayArguments& arguments, const PlayCommand& command) {
  if (!arguments.level && command.level) {
    if (!levelNamed(*command.level)) throw InputError("there is no level " + quote(*command.level));
    arguments.level = command.level;
  }
  if (!arguments.colour && command.colour)
    arguments.colour = colourName(parseColour(*command.colour));
  if (!arguments.seed && command.seed)
    arguments.seed = wholeNumber("--seed", *command.seed, 0, mostSeed);
}

void requireSavedRules(const PlayCommand& command, const Rules& rules,
                       const PlayArguments& arguments, const Context& context) {
  const auto saved = rulesOf(command, rules);
  if (saved && fingerprint(*saved) == fingerprint(rules)) return;
  std::vector<std::string> files = {"--resume", pathArgument(arguments.resume.value_or(""))};
  if (arguments.save) files.insert(files.end(), {"--save", pathArgument(*arguments.save)});
  throw InputError(fmt::format(
      "the game was saved under {}, not {}; {}", command.label(), rules.label(),
      saved ? fmt::format("go on with `{}`",
                          context.style().command("play", saved->arguments(), files))
            : "those rules cannot be loaded, so if they have moved, correct the file's heading"));
}

struct Resumed {
  Situation situation;
  std::string body;
};

Resumed resume(const Rules& rules, PlayArguments& arguments, const std::string& file,
               const Context& context) {
  if (arguments.position.hasStart() || arguments.position.clock) {
    throw InputError("--resume starts where the saved game did, so it takes no set-up or --clock");
  }
  const std::string text = readUserFile(file, maxSavedBytes);
  try {
    const auto [command, body] = SavedGame::parse(text);
    if (command) {
      requireSavedRules(*command, rules, arguments, context);
      inheritOptions(arguments, *command);
    }
    GivenPosition given = command ? command->start : GivenPosition();
    given.moves = body;
    const Situation situation = given.situation(rules);
    refusePassedDraws(situation);
    if (!command && situation.game.moves().empty())
      throw InputError("there is no saved game in it");
    return {situation, body};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(file), error.what()), error.remedy,
                     error.changes);
  }
}

void playGame(PlayArguments arguments, const Rules& rules, Context& context) {
  if (context.options().output) {
    throw InputError("a game is played on the terminal, not into -o; --save FILE keeps its moves");
  }
  auto [situation, body] = arguments.resume ? resume(rules, arguments, *arguments.resume, context)
                                            : Resumed{arguments.position.read(rules, context), ""};
  if (arguments.resume) {
    playMoves(situation, arguments.position.moves.value_or(""));
    refusePassedDraws(situation);
    for (const std::string& remark : situation.remarks) context.note(remark);
  }
  PlaySettings settings{
      .level = levelNamed(arguments.level.value_or("")).value_or(Level::medium),
      .player = arguments.colour ? parseColour(*arguments.colour) : situation.shown().toMove,
      .seed = arguments.seed ? *arguments.seed : std::random_device()() % pickedSeeds,
      .resumed = arguments.resume,
      .resumedBody = body,
      .saveFile = arguments.save};
  PlaySession(context, std::move(situation), std::move(settings)).run();
}

int runPlay(const PlayArguments& arguments, Context& context) {
  const Rules rules = context.game();
  if (arguments.odds) return showOdds(arguments, rules, context);
  playGame(arguments, rules, context);
  return exitDone;
}

}  // namespace

void addPlayCommand(const Command& parent) {
  const Command command =
      parent.add("play", "Play against the computer in the terminal",
                 {"morris play three", "morris play six --level hard --as black --seed 7",
                  "morris play three-no-ban --moves \"b2 a1\" --save my-game.txt",
                  "morris play five --white a1,c2,e5 --black a5,b3,d3 --placed --to-move white",
                  "morris play three --odds"});
  auto& arguments = command.onRun(runPlay);
  command.game();
  command.choice("--level", mapped(allLevels, levelName), arguments.level,
                 "How well the computer plays (default: medium)");
  command.choice("--as", {"white", "black"}, arguments.colour,
                 "Your colour (default: the side to move)");
  command.number("--seed", 0, mostSeed, arguments.seed,
                 "The same seed and moves get the same replies");
  arguments.position.addTo(command);
  arguments.position.addClockTo(command);
  command.option("--resume", "FILE", arguments.resume,
                 "Go on from a saved game, with its level, colour and seed");
  command.option("--save", "FILE", arguments.save, "Save the game after every move");
  command.flag("--odds", arguments.odds,
               "Play no game; give each level's exact results against a random player");
}

}  // namespace morris::cli
