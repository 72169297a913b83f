#pragma once

#include <string>

#include "analysis/annotation.h"
#include "notation/game_record.h"

namespace morris {

/// A recorded game with the value of each move, in the forms that `annotate` writes.
struct AnnotatedGame {
  const Rules& rules;
  std::size_t number;  ///< in its file, from 1
  const GameRecord& record;
  Annotation annotation;

  std::string text() const;
  /// With the values in comments. RecordReader reads it back.
  std::string pgn() const;
  /// One object, on one line.
  std::string json() const;
};

/// The object that keeps the place of a game that could not be played through.
std::string badGameJson(std::size_t number, const GameRecord& record, const std::string& error);

}  // namespace morris
