#include "notation/saved_game.h"

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "base/line_reader.h"
#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/move_text.h"

namespace morris {
namespace {

std::vector<Move> movesIn(const Board& board, const std::string& text) {
  return mapped(readMoves(board, text), &TypedMove::move);
}

}  // namespace

std::optional<PlayCommand> PlayCommand::in(std::string_view comment) {
  std::string line(trim(comment));
  std::ranges::replace(line, '\n', ' ');  // PGN breaks long lines
  const std::vector<std::string> words = shellWords(line);
  if (words.size() < 3 || lowercase(words[0]) != "morris" || lowercase(words[1]) != "play") {
    return std::nullopt;
  }
  PlayCommand command{.rules = words[2]};
  GivenPosition& start = command.start;
  const std::map<std::string, std::optional<std::string>*> settings = {
      {"--level", &command.level},
      {"--as", &command.colour},
      {"--seed", &command.seed},
      {"--white", &start.white},
      {"--black", &start.black},
      {"--to-move", &start.toMove},
      {"--fen", &start.fen},
      {"--white-barred", &start.whiteBarred},
      {"--black-barred", &start.blackBarred}};
  const std::map<std::string, std::optional<int>*> counts = {{"--white-in-hand", &start.whiteHand},
                                                             {"--black-in-hand", &start.blackHand},
                                                             {"--clock", &start.clock}};
  for (std::size_t at = 3; at < words.size(); ++at) {
    const std::string option = at + 1 < words.size() ? lowercase(words[at]) : "";
    const std::int64_t count = option.empty() ? -1 : parseInteger(words[at + 1]).value_or(-1);
    if (lowercase(words[at]) == "--placed") {
      start.isPlaced = true;
    } else if (counts.contains(option) && count >= 0 && count <= maxClock) {
      *counts.at(option) = static_cast<int>(count);
      ++at;
    } else if (option == "--set") {
      command.changes.push_back(words[++at]);
    } else if (settings.contains(option)) {
      *settings.at(option) = lowercase(words[++at]);
    } else {
      command.hasOtherWords = true;
    }
  }
  return command;
}

SavedGame SavedGame::parse(std::string_view text) {
  std::istringstream stream{std::string(text)};
  LineReader lines(stream, "the saved game");
  SavedGame saved;
  while (const auto line = lines.next()) {
    const std::string_view words = trim(line->text);
    if (!saved.command && words.starts_with('#')) {
      saved.command = PlayCommand::in(words.substr(1));
      if (saved.command && !saved.command->hasOtherWords) continue;
    }
    saved.body += line->text + "\n";
  }
  return saved;
}

std::string savedGameText(const std::string& command, const Situation& situation,
                          const std::string& earlierBody) {
  const Board& board = situation.game.rules().board;
  const std::vector<Move> moves = writtenMoves(situation);
  const std::string header = "# " + command + "\n";
  const std::string allMoves = moveNames(board, moves) + "\n";
  const std::vector<Move> earlier = movesIn(board, earlierBody);
  if (trim(earlierBody) == moveNames(board, earlier)) return header + allMoves;

  const auto later = std::span(moves).subspan(std::min(earlier.size(), moves.size()));
  const std::string continued = earlierBody + (later.empty() ? "" : moveNames(board, later) + "\n");
  if (movesIn(board, continued) == moves) return header + continued;

  std::string comments;
  std::istringstream lines(earlierBody);
  for (std::string line; std::getline(lines, line);) {
    comments += (trim(line).starts_with('#') ? "" : "# ") + line + "\n";
  }
  return header + comments + allMoves;
}

}  // namespace morris
