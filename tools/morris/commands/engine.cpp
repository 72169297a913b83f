// The computer as an engine, in the dialect of UCI that Sanmill speaks.

#include <fmt/format.h>

#include <limits>
#include <random>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "commands/commands.h"
#include "commands/engine_search.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/sanmill_settings.h"
#include "players/levels.h"
#include "plumbing/input_file.h"
#include "report/report.h"

namespace morris::cli {
namespace {

struct EngineArguments {
  std::optional<std::string> level;
  std::optional<int> seed;
};

/// Sanmill's SkillLevel runs from 0 to this, and each level takes a third of that.
constexpr int topSkill = 30;

Level levelOfSkill(int skill) { return allLevels.at(std::min(3 * skill / topSkill, 2)); }

class Engine {
 public:
  Engine(const EngineArguments& arguments, Context& context)
      : arguments_(arguments),
        context_(context),
        loaded_(context.game()),
        rules_(loaded_),
        level_(levelNamed(arguments.level.value_or("")).value_or(Level::hard)) {
    newGame();
    oracle();  // now, so that no move waits for a solve
  }

  void run(LineReader& lines) {
    for (bool goesOn = true; goesOn;) {
      try {
        const auto line = nextLine(lines);
        goesOn = line && obey(*line);
      } catch (const InputError& error) {
        sayError(error.what());
      }
    }
  }

 private:
  /// An answer that waits for `stop`, or for `ponderhit`.
  struct HeldAnswer {
    std::string move;
    bool needsStop = false;
  };

  void say(const std::string& line) { context_.out() << line << '\n' << std::flush; }
  void sayRemark(const std::string& remark) { say("info string " + printable(remark)); }
  void sayError(const std::string& problem) { sayRemark("error: " + problem); }

  /// A line that cannot be read may have been a position, so the last one is no longer sure.
  std::optional<std::string> nextLine(LineReader& lines) {
    try {
      const auto line = lines.next();
      if (line && line->isCut) throw InputError(cutLineProblem());
      return line ? std::optional(line->text) : std::nullopt;
    } catch (const InputError&) {
      forgetPosition();
      throw;
    }
  }

  /// Returns whether to go on.
  bool obey(const std::string& line) {
    const std::vector<std::string> words = splitWords(lowercase(line));
    const std::string command = words.empty() ? "" : words.front();
    if (command == "uci") {
      greet();
    } else if (command == "isready") {
      oracle();
      say("readyok");
    } else if (command == "setoption") {
      setOption(line);
    } else if (command == "ucinewgame") {
      newGame();
    } else if (command == "position") {
      setPosition(line);
    } else if (command == "go") {
      go(GoRequest(words));
    } else if (command == "stop" || command == "ponderhit") {
      if (command == "stop" || (held_ && !held_->needsStop)) giveAnswer();
    } else if (!command.empty() && command != "quit" && command != "debug") {
      throw InputError(quote(command) +
                       " is no command; those known are uci, isready, setoption, ucinewgame, "
                       "position, go, stop, ponderhit and quit");
    }
    return command != "quit";
  }

  void greet() {
    say(fmt::format("id name morris {}", programVersion()));
    say(fmt::format("option name SkillLevel type spin default {} min 0 max {}",
                    topSkill * static_cast<int>(level_) / 2, topSkill));
    say("option name Ponder type check default false");
    for (const std::string& option : ruleOptionLines(loaded_)) say(option);
    say("uciok");
  }

  /// It is made when it is needed, since several options may change the draw rules in a row.
  const Oracle& oracle() {
    if (oracle_) return *oracle_;
    const Oracle& made = oracle_.emplace(context_.oracle(rules_).opened());
    if (made.lacksLimitTables()) context_.noteDoubt(Doubt::limitTables, rules_);
    return made;
  }

  void setOption(const std::string& line) {
    const auto setting = SanmillSetting::in(line);
    if (!setting) throw InputError("write setoption name NAME value VALUE");
    if (setting->key() == "skilllevel") {
      const Level level = levelOfSkill(wholeNumber("SkillLevel", setting->value, 0, topSkill));
      if (!arguments_.level) level_ = level;
      if (level != level_) sayRemark("--level overrides " + setting->text());
    } else if (setting->isRule()) {
      setRule(*setting);
    } else if (!setting->isKnown()) {
      sayRemark(fmt::format("there is no option {}, so it has no effect", quote(setting->name)));
    }
  }

  void setRule(const SanmillSetting& setting) {
    std::erase_if(settings_, [&](const auto& earlier) { return earlier.key() == setting.key(); });
    settings_.push_back(setting);
    const auto [differences, rules] = compareSettings(settings_, loaded_);
    const std::vector<std::string> earlier = std::exchange(clashes_, {});
    for (const auto& [given, kind] : differences) {
      if (kind == SettingsComparison::Kind::drawRule) continue;
      clashes_.push_back(clashText(given, kind));
      if (std::ranges::count(earlier, clashes_.back()) == 0) sayError(clashes_.back());
    }
    if (!clashes_.empty() || !rules || fingerprint(*rules) == fingerprint(rules_)) return;
    rules_ = *rules;
    oracle_.reset();
    // A game keeps the draw rules that it began with.
    if (positionLine_) setPosition(std::string(*positionLine_));
  }

  std::string clashText(const SanmillSetting& setting, SettingsComparison::Kind kind) const {
    if (!setting.number()) return setting.text() + " is no value for that option";
    if (kind == SettingsComparison::Kind::otherGame)
      return fmt::format("{} contradicts the loaded game, {}", setting.text(), loaded_.label());
    return setting.text() + " is below NMoveRule, and these rules have one limit for all the game";
  }

  void newGame() {
    setPosition("startpos");
    seed_ = arguments_.seed ? *arguments_.seed : std::random_device()();
  }

  void forgetPosition() {
    positionLine_.reset();
    situation_.reset();
  }

  void setPosition(const std::string& line) {
    forgetPosition();
    const Situation& given = situation_.emplace(parseFen(rules_, line));
    positionLine_ = line;
    for (const std::string& remark : given.remarks) sayRemark(remark);
    for (const PassedDraw& passed : given.passedDraws) sayRemark(passedDrawText(passed.rule));
  }

  void go(const GoRequest& request) {
    giveAnswer();  // each `go` gets one
    held_ = {.move = answerTo(request), .needsStop = request.isInfinite};
    if (!request.isInfinite && !request.isPondering) giveAnswer();
  }

  void giveAnswer() {
    if (const auto answer = std::exchange(held_, std::nullopt)) say("bestmove " + answer->move);
  }

  std::string answerTo(const GoRequest& request) {
    for (const std::string& clash : clashes_) sayError(clash);
    if (!situation_) sayRemark("there is no position, since the last one was bad");
    if (!clashes_.empty() || !situation_) return "none";
    Situation& situation = *situation_;
    const Game& game = situation.game;
    if (const auto ending = game.ending()) {
      sayRemark(endingText(rules_, game.position(), *ending));
      const Value value = finalValue(rules_, *ending);
      say("info score " + scoreText(value));
      return value.isDraw() ? "draw" : "none";
    }
    const auto move = choose(situation, request);
    return move ? announce(situation, *move) : "none";
  }

  std::optional<Move> choose(const Situation& situation, const GoRequest& request) {
    if (!request.searchMoves || request.searchMoves->empty())
      return chooseMove(oracle(), situation.game, level_, seed_);
    std::vector<Move> moves;
    for (const std::string& word : *request.searchMoves) {
      const std::vector<Move> named = movesNamed(situation, word);
      if (named.empty()) sayError(quote(word) + " in searchmoves is no legal move");
      moves.insert(moves.end(), named.begin(), named.end());
    }
    if (moves.empty()) return std::nullopt;
    return chooseAmong(oracle(), situation, moves, level_, seed_);
  }

  /// Gives the move's score, and returns its next part, since a capture is a move of its own.
  std::string announce(Situation& situation, Move move) {
    Game& game = situation.game;
    const Turn turn = game.turn();
    const Move part =
        turn.owesCapture() ? Move::pass().taking(turn.rest(move).taken) : move.takingNothing();
    std::string name = moveName(rules_.board, part);
    const Worth value = oracle().ask(game).valued(move).value;
    say(fmt::format("info depth 1 score {} pv {}", scoreText(value), name));
    // The next `go` gives the capture, even if no new position comes first.
    if (turn.whole(part) != move) game.begin(turn.whole(part));
    return name;
  }

  const EngineArguments& arguments_;
  Context& context_;
  const Rules loaded_;
  Rules rules_;  ///< the same, with the draw rules that options have set
  std::optional<Oracle> oracle_;
  std::vector<SanmillSetting> settings_;
  std::vector<std::string> clashes_;  ///< while there are any, there is no move
  Level level_;
  std::optional<std::string> positionLine_;
  std::optional<Situation> situation_;
  std::optional<HeldAnswer> held_;
  std::uint32_t seed_ = 0;
};

int runEngine(const EngineArguments& arguments, Context& context) {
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
  auto& arguments = command.onRun(runEngine);
  command.game();
  command.choice("--level", mapped(allLevels, levelName), arguments.level,
                 "How well it plays, whatever SkillLevel is sent (default: hard)");
  command.number("--seed", 0, std::numeric_limits<int>::max(), arguments.seed,
                 "The same seed and moves get the same replies");
}

}  // namespace morris::cli
