// The computer as an engine, in the dialect of UCI that Sanmill speaks.

#include <fmt/format.h>

#include <limits>
#include <random>

#include "analysis/levels.h"
#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "commands.h"
#include "game/names.h"
#include "input_file.h"
#include "notation/fen.h"

namespace morris::cli {
namespace {

struct Arguments {
  std::string rules;
  std::optional<std::string> level;
  std::optional<int> seed;
};

class Engine {
 public:
  Engine(const Arguments& arguments, Context& context)
      : arguments_(arguments),
        context_(context),
        rules_(context.rules(arguments.rules)),
        oracle_(context.oracle(rules_).opened()) {
    newGame();
    // Now, so that no move waits for a solve.
    if (oracle_.lacksLimitTables()) context.noteDoubt(Doubt::limitTables, rules_);
  }

  void run(LineReader& lines) {
    for (bool goesOn = true; goesOn;) {
      try {
        const auto line = lines.next();
        if (line && line->isCut) throw InputError(cutLineProblem());
        goesOn = line && obey(line->text);
      } catch (const InputError& error) {
        say(fmt::format("info string error: {}", printable(error.what())));
      }
    }
  }

 private:
  void say(const std::string& line) { context_.out() << line << '\n' << std::flush; }

  /// Returns whether to go on.
  bool obey(const std::string& line) {
    const std::vector<std::string> words = splitWords(lowercase(line));
    const std::string command = words.empty() ? "" : words.front();
    if (command == "uci") {
      say(fmt::format("id name morris {}\nuciok", programVersion()));
    } else if (command == "isready") {
      say("readyok");
    } else if (command == "ucinewgame") {
      newGame();
    } else if (command == "position") {
      setPosition(line);
    } else if (command == "go") {
      go();
    } else if (!isPassedOver(command)) {
      throw InputError(
          quote(command) +
          " is no command; those known are uci, isready, ucinewgame, position, go and quit");
    }
    return command != "quit";
  }

  /// Every answer comes at once, so there is nothing to stop or to set.
  static bool isPassedOver(const std::string& command) {
    constexpr std::array<std::string_view, 6> names = {"",     "quit",      "setoption",
                                                       "stop", "ponderhit", "debug"};
    return std::ranges::count(names, command) > 0;
  }

  void newGame() {
    situation_ = {.game = Game(rules_)};
    seed_ = arguments_.seed ? *arguments_.seed : std::random_device()();
  }

  void setPosition(const std::string& line) {
    Situation given = parseFen(rules_, line);
    for (const std::string& remark : given.remarks) say("info string " + printable(remark));
    situation_ = std::move(given);
  }

  void go() {
    const Game& game = situation_.game;
    std::optional<Move>& begun = situation_.owing;
    if (const auto ending = game.ending()) {
      say(fmt::format("info string {}\nbestmove none",
                      endingText(rules_, game.position(), *ending)));
      return;
    }
    const Level level = levelNamed(arguments_.level.value_or("")).value_or(Level::hard);
    const Move move = chooseMove(oracle_, game, level, seed_, begun);
    Move part = move.takingNothing();
    if (begun) part = begun->isCapture() ? move : part.taking(move.taken);
    say("bestmove " + moveName(rules_.board, part, begun));
    // The next `go` gives the capture, even if no new position comes first.
    if (part != move) begun = part;
  }

  const Arguments& arguments_;
  Context& context_;
  Rules rules_;
  Oracle oracle_;
  Situation situation_{.game = Game(rules_)};
  std::uint32_t seed_ = 0;
};

int run(const Arguments& arguments, Context& context) {
  if (context.options().output)
    throw InputError("an engine answers on standard output, not into -o");
  InputFile input("-");
  Engine(arguments, context).run(input.lines());
  return exitDone;
}

}  // namespace

void addEngineCommand(const Command& parent) {
  const Command command =
      parent.add("engine", "Be the opponent of another program, on standard input and output",
                 {"morris engine three", "morris engine five --level medium --seed 7"});
  auto& arguments = command.onRun(run);
  command.argument("RULES", arguments.rules, "A shipped game or a rule file");
  command.choice("--level", mapped(allLevels, levelName), arguments.level,
                 "How well it plays (default: hard)");
  command.number("--seed", 0, std::numeric_limits<int>::max(), arguments.seed,
                 "The same seed and moves get the same replies");
  command.allowChanges();
}

}  // namespace morris::cli
