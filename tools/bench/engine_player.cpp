#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "match.h"
#include "notation/given_position.h"
#include "notation/playing.h"

namespace morris::bench {
namespace {

/// A shell command, with its standard input and output on one socket.
class Process {
 public:
  explicit Process(const std::string& command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
      throw MachineError("cannot make a socket");
    child_ = fork();
    if (child_ == 0) {
      dup2(ends[1], STDIN_FILENO);
      dup2(ends[1], STDOUT_FILENO);
      close(ends[0]);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(127);
    }
    close(ends[1]);
    socket_ = ends[0];
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    send(socket_, "quit\n", 5, MSG_NOSIGNAL);
    close(socket_);
    waitpid(child_, nullptr, 0);
  }

  void tell(const std::string& lines) const {
    if (send(socket_, lines.data(), lines.size(), MSG_NOSIGNAL) != std::ssize(lines)) {
      throw MachineError("the engine has stopped");
    }
  }

  /// The word that follows the next `keyword`.
  std::string wordAfter(std::string_view keyword) const {
    while (nextWord() != keyword) {
    }
    return nextWord();
  }

 private:
  std::string nextWord() const {
    std::string word;
    for (char letter = 0; read(socket_, &letter, 1) == 1; word += letter) {
      if (letter == ' ' || letter == '\n') return word;
    }
    throw MachineError("the engine has stopped");
  }

  pid_t child_ = 0;
  int socket_ = -1;
};

/// With each capture as a move of its own.
std::string positionCommand(const Situation& situation) {
  const Board& board = situation.game.rules().board;
  return "position startpos moves " +
         respelled(moveNames(board, writtenMoves(situation)), {{'x', " x"}});
}

}  // namespace

Player enginePlayer(const std::string& command, const std::vector<std::string>& setup) {
  const auto engine = std::make_shared<Process>(command);
  engine->tell("uci\n" + joined(setup, "\n") + "\n");
  return [engine](const Game& game, std::uint32_t /*seed*/) -> std::optional<Move> {
    Situation situation = {.game = game};
    if (game.moves().size() < 4) engine->tell("ucinewgame\n");
    do {
      engine->tell(positionCommand(situation) + "\ngo\n");
      const std::string answer = engine->wordAfter("bestmove");
      if (answer == "draw" || answer == "none") return std::nullopt;
      playMoves(situation, answer);
    } while (situation.owesCapture());
    return situation.game.moves().back();
  };
}

}  // namespace morris::bench
