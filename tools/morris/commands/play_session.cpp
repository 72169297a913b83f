#include "commands/play_session.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <utility>

#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/playing.h"
#include "notation/saved_game.h"
#include "report/ranking.h"
#include "report/report.h"
#include "system/files.h"

namespace morris::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t rowsOfHint = 8;
constexpr std::string_view helpText = R"(Type a move, or a command:
  a1         place a man on a1
  a1-b2      move a man from a1 to b2
  a1-b2xc3   the same, and take the man on c3, where a line captures
  pass       where the rules allow it, and you have no move
  moves      list the legal moves
  hint       show the best moves and what they lead to
  undo       take back your last move
  board      draw the board again
  save FILE  save the game now and after every move
  quit       stop, and show how to go on later
)";

volatile std::sig_atomic_t interrupted = 0;

/// Makes the first Ctrl-C end the wait for input instead of the program, so that no game is lost.
void catchInterrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = 1; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

}  // namespace

PlaySession::PlaySession(Context& context, Situation situation, PlaySettings settings)
    : context_(context),
      out_(context.out()),
      situation_(std::move(situation)),
      settings_(std::move(settings)),
      oracle_(context.oracle(game_.rules()).opened()) {
  if (const auto file = std::exchange(settings_.saveFile, std::nullopt)) saveAs(*file);
}

void PlaySession::run() {
  catchInterrupt();
  greet();
  try {
    advance();
    for (auto line = ask(); line && obey(trim(*line));) line = ask();
  } catch (const MachineError&) {
    sayGoodbye();
    throw;
  }
  sayGoodbye();
}

void PlaySession::greet() {
  const Rules& rules = game_.rules();
  out_ << headingText(rules) << '\n'
       << fmt::format("You are {}. The computer plays at level {}, with seed {}.\n",
                      playerName(settings_.player), levelName(settings_.level), settings_.seed)
       << "Type a move, or: moves, hint, undo, save FILE, help, quit.\n";
  if (!needsLimitTables(rules)) return;
  out_ << fmt::format("The game is drawn after {} with no placement or capture.",
                      limitsText(rules));
  if (oracle_.lacksLimitTables()) {
    out_ << fmt::format("\nLong wins are undecided because {}.",
                        doubtAdvice(Doubt::limitTables, rules, context_.style()));
  }
  out_ << '\n';
}

/// Lets the computer move if it is its turn, and shows the result.
void PlaySession::advance() {
  if (const Colour mover = game_.position().toMove; mover != settings_.player && !game_.ending()) {
    out_.flush();
    const Turn turn = game_.turn();
    const Move move = chooseMove(oracle_, game_, settings_.level, settings_.seed);
    game_.play(move);
    out_ << fmt::format("{} plays {}.\n", playerName(mover),
                        moveName(game_.rules().board, turn.rest(move)));
  }
  out_ << standingText(situation_, context_.style().colour);
  if (game_.legalMoves() == std::vector{Move::pass()}) out_ << "You have no move, so type pass.\n";
  save();
}

std::optional<std::string> PlaySession::ask() {
  out_ << (game_.ending() ? "undo, save FILE or quit" : playerName(settings_.player)) << "> "
       << std::flush;
  std::string line;
  if (interrupted != 0 || !std::getline(std::cin, line)) {
    out_ << '\n';
    return std::nullopt;
  }
  // A terminal has shown the line already.
  if (isatty(STDIN_FILENO) == 0) out_ << printable(trim(line)) << '\n';
  return line;
}

/// Returns whether to go on.
bool PlaySession::obey(std::string_view line) {
  const std::string command = lowercase(line);
  if (command == "quit" || command == "q" || command == "exit") return false;
  try {
    if (command == "help" || command == "?") {
      out_ << helpText;
    } else if (command == "board") {
      out_ << standingText(situation_, context_.style().colour);
    } else if (command == "undo" || command == "u" || command == "back") {
      takeBack();
    } else if (command == "save" || command.starts_with("save ")) {
      const std::string_view file = trim(line.substr(4));
      saveAs(file.empty() ? settings_.saveFile.value_or(settings_.resumed.value_or("")) : file);
      out_ << "Saved.\n";
    } else if (game_.ending() && !line.empty()) {
      out_ << "The game is over.\n";
    } else if (command == "moves") {
      out_ << moveNames(game_.rules().board, game_.turn().rests(game_.legalMoves())) << '\n';
    } else if (command == "hint" || command == "h") {
      const Assessment assessment = assessWithTraps(oracle_, game_);
      out_ << rankingText(game_, assessment, context_.style().colour, rowsOfHint);
      context_.noteDoubt(assessment.doubt(), game_.rules());
    } else {
      takeMove(line);
    }
  } catch (const InputError& error) {
    out_ << "Sorry: " << error.what() << '\n';
  }
  return true;
}

void PlaySession::takeMove(std::string_view text) {
  const std::size_t played = game_.moves().size();
  Situation trial = situation_;
  const std::vector<Move>& moves = trial.game.moves();
  try {
    // Only a game that starts so has a move typed apart from its capture.
    trial.owesCapture() ? playMoves(trial, text) : playMoves(trial.game, text);
  } catch (const InputError& error) {
    // Every other move has a digit, so a line without one was meant as a command.
    if (lowercase(text) != "pass" && text.find_first_of("0123456789") == std::string_view::npos) {
      throw InputError(quote(text) + " is no move and no command; `help` lists them");
    }
    if (moves.size() == played) throw;
    if (moves[played].isPass()) throw InputError("you have no move, so type pass");
    throw InputError(fmt::format("give one move at a time ({})", error.what()));
  }
  if (moves.size() == played && trial.turn() == situation_.turn()) return;
  if (moves.size() + (trial.owesCapture() ? 1 : 0) > played + 1)
    throw InputError("give one move at a time");
  situation_ = std::move(trial);
  advance();
}

void PlaySession::takeBack() {
  const std::vector<Move> moves = writtenMoves(situation_);
  const std::size_t count =
      !situation_.owesCapture() && game_.position().toMove == settings_.player ? 2 : 1;
  if (moves.size() < count) throw InputError("you have no move to take back");
  for (std::size_t left = count; left > 0; --left) situation_.undo();
  out_ << "Took back " << moveNames(game_.rules().board, std::span(moves).last(count)) << ".\n";
  advance();
}

void PlaySession::saveAs(const fs::path& file) {
  if (file.empty()) throw InputError("saving needs a file, such as game.txt");
  std::error_code unreadable;
  const bool isTaken =
      fs::exists(file, unreadable) && (!fs::is_regular_file(file) || fs::file_size(file) > 0);
  if (isTaken && !isSameFile(file, settings_.saveFile.value_or("")) &&
      !isSameFile(file, settings_.resumed.value_or(""))) {
    throw InputError(quote(file.string()) + " exists already; save under another name");
  }
  const auto former = std::exchange(settings_.saveFile, file);
  try {
    save();
  } catch (const MachineError& error) {
    settings_.saveFile = former;
    throw InputError(error.what());
  }
}

void PlaySession::save() const {
  if (!settings_.saveFile) return;
  writeWholeFile(*settings_.saveFile, savedGameText("morris play " + shellLine(arguments()),
                                                    situation_, settings_.resumedBody));
}

void PlaySession::sayGoodbye() {
  const std::string moves = moveNames(game_.rules().board, writtenMoves(situation_));
  if (moves.empty()) return;
  if (game_.ending()) {
    out_ << "The game: " << moves << '\n';
  } else {
    out_ << fmt::format("To go on: {} --moves \"{}\"\n",
                        context_.style().command("play", arguments()), moves);
  }
  out_.flush();
}

std::vector<std::string> PlaySession::arguments() const {
  std::vector<std::string> words = game_.rules().arguments();
  words.insert(words.end(), {"--level", std::string(levelName(settings_.level)), "--as",
                             std::string(colourName(settings_.player)), "--seed",
                             std::to_string(settings_.seed)});
  std::ranges::copy(startOptions(situation_), std::back_inserter(words));
  return words;
}

}  // namespace morris::cli
