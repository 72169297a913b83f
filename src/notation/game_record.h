#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "base/line_reader.h"
#include "base/text.h"
#include "game/situation.h"
#include "notation/asides.h"
#include "notation/move_text.h"

namespace morris {

struct Tag {
  std::string name;
  std::string value;
  std::size_t line = 0;
};

/// The first of that name in any letter case, or else the end.
auto findTag(auto& tags, std::string_view name) {
  return std::ranges::find(tags, lowercase(name),
                           [](const Tag& tag) { return lowercase(tag.name); });
}

/// A game as a file has it.
struct GameRecord {
  std::size_t line = 0;  ///< where it starts
  std::vector<Tag> tags;
  /// A line with a FEN, or with a position as an engine is given it. Its moves are the `words`,
  /// unless the record lists them too.
  std::optional<Tag> position;
  std::vector<std::string> words;
  std::vector<std::size_t> wordLines;
  std::vector<Aside> asides;
  std::string result;  ///< as it closes the moves, if it does
  /// A fault of form, such as a comment left open, and its line.
  std::string problem;
  std::size_t problemLine = 0;

  /// Null if it has none of that name.
  const Tag* tag(std::string_view name) const;
};

/// A record, played through.
struct Replayed {
  /// A move that cannot be played.
  struct Fault {
    std::size_t word = 0;  ///< the index of its first
    std::string message;
  };

  /// The game of its FEN or of a saved game's heading, if it has one, followed by its own moves.
  Situation situation;
  /// How many of the game's moves came from the tag.
  std::size_t firstPly = 0;
  /// Where the record's own moves start, which may be with a capture.
  Turn first;
  /// With any pass that the record leaves out.
  std::vector<TypedMove> moves;

  std::optional<Fault> fault;

  /// Plays and adds the moves, up to a fault. The last may leave a capture owed if `mayOwe`.
  void playOn(std::span<const TypedMove> more, bool mayOwe);
  /// How many of the moves stand before the aside.
  std::size_t movesBefore(const Aside& aside) const;
};

/// As far as its moves are legal. Throws InputError, with the line, for any other fault.
Replayed replayLegalPart(const Rules& rules, const GameRecord& record, const LineReader& source);
/// Throws InputError with the line and the move at fault.
Replayed replay(const Rules& rules, const GameRecord& record, const LineReader& source);

}  // namespace morris
