#pragma once

#include <cstddef>
#include <optional>

#include "notation/game_record.h"

namespace morris {

inline constexpr std::size_t maxRecordWords = 100'000;
inline constexpr std::size_t maxRecordTags = 1000;
inline constexpr std::size_t maxRecordBytes = 16'000'000;

/// Reads games one by one: plain moves, Sanmill's PGN or PlayOK's numbers. A game ends with its
/// result, at the next tags, or where the move numbers start again. With no tags and no move
/// numbers, it also ends at an empty line. A heading above a game counts as a comment on it, and
/// so do Sanmill's settings. A line with a FEN starts a game.
class RecordReader {
 public:
  explicit RecordReader(LineReader& lines) : lines_(lines), ahead_(read()) {}
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;

  std::optional<GameRecord> next();

 private:
  GameRecord read();

  LineReader& lines_;
  TextLine line_;
  std::string_view rest_;  ///< what the last game left of that line
  /// Read early, since comments after the last game belong to that game.
  GameRecord ahead_;
};

}  // namespace morris
