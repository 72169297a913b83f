#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "players/levels.h"
#include "plumbing/context.h"

namespace morris::cli {

struct PlaySettings {
  Level level = Level::medium;
  Colour player = Colour::white;
  std::uint32_t seed = 0;
  /// A file that the game was read from, and so may be written back to.
  std::optional<std::filesystem::path> resumed;
  std::string resumedBody;  ///< as SavedGame has it
  /// Written again after every change to the game.
  std::optional<std::filesystem::path> saveFile;
};

/// One game against the computer, as a dialogue on standard input and output.
class PlaySession {
 public:
  PlaySession(Context& context, Situation situation, PlaySettings settings);

  /// Until the player quits, presses Ctrl-C or the input ends.
  void run();

 private:
  void greet();
  void advance();
  std::optional<std::string> ask();
  bool obey(std::string_view line);
  void takeMove(std::string_view text);
  void takeBack();
  void saveAs(const std::filesystem::path& file);
  void save() const;
  void sayGoodbye();
  /// Those of `morris play` that give this game but for its moves.
  std::vector<std::string> arguments() const;

  Context& context_;
  std::ostream& out_;
  Situation situation_;
  Game& game_ = situation_.game;
  PlaySettings settings_;
  Oracle oracle_;
};

}  // namespace morris::cli
