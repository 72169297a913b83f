#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/asides.h"
#include "notation/given_position.h"

namespace morris {

/// The command that played a saved game, which a comment above its moves gives.
struct PlayCommand {
  std::string rules;
  std::vector<std::string> changes;
  std::optional<std::string> level;
  std::optional<std::string> colour;
  std::optional<std::string> seed;
  GivenPosition start;
  bool hasOtherWords = false;

  /// As Rules::label().
  std::string label() const { return Rules{.name = rules, .changes = changes}.label(); }
  /// Reads a comment such as "morris play three --level hard", if it is one.
  static std::optional<PlayCommand> in(std::string_view comment);
  /// The same for an aside of a record, if it stands before the first move.
  static std::optional<PlayCommand> inHeading(const Aside& aside) {
    return aside.wordsBefore == 0 ? in(aside.text) : std::nullopt;
  }
};

struct SavedGame {
  std::optional<PlayCommand> command;
  /// The rest of the file: the moves, with whatever its owner has added.
  std::string body;

  static SavedGame parse(std::string_view text);
};

/// The file for a game. `earlierBody` is that of the file which it replaces: it is kept as it was
/// typed if the game goes on from it, and otherwise as comments, unless it holds only moves.
std::string savedGameText(const std::string& command, const Situation& situation,
                          const std::string& earlierBody);

}  // namespace morris
