#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "notation/line_reader.h"
#include "notation/situation.h"

namespace morris {

inline constexpr std::size_t maxRecordWords = 100'000;
inline constexpr std::size_t maxRecordBytes = 4'000'000;

struct Tag {
  std::string name;
  std::string value;
  std::size_t line = 0;
};

/// A game as a file has it, without comments and variations.
struct GameRecord {
  std::size_t line = 0;  ///< where it starts
  std::vector<Tag> tags;
  std::vector<std::string> words;
  std::vector<std::size_t> wordLines;
  std::string result;  ///< as it closes the moves, if it does
  /// A fault of form, such as a comment left open, and its line.
  std::string problem;
  std::size_t problemLine = 0;

  /// In any letter case.
  const Tag* tag(std::string_view name) const;
};

/// Reads games one by one: plain moves, Sanmill's PGN or PlayOK's numbers. A game ends with its
/// result, at the next tags, or where the move numbers start again. With no tags and no move
/// numbers, it also ends at an empty line.
class RecordReader {
 public:
  explicit RecordReader(LineReader& lines) : lines_(lines) {}

  std::optional<GameRecord> next();

 private:
  LineReader& lines_;
};

/// Plays a record through. Throws InputError with the line and the move at fault.
Situation replay(const Rules& rules, const GameRecord& record, const LineReader& source);

/// A tag as PGN writes it, with no line end.
std::string tagText(std::string_view name, std::string_view value);

}  // namespace morris
