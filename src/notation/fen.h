#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/situation.h"

namespace morris {

/// The two parts of a position as an engine is given it: `position fen FEN moves ...` or
/// `position startpos moves ...`. The words `position` and `fen`, and the moves, may be left out.
struct FenText {
  std::vector<std::string> fields;  ///< of Sanmill's FEN, old or new, or of an MFEN
  std::string moves;

  explicit FenText(std::string_view text);

  bool isStartOfGame() const;
  /// The position before the moves. `rules` must outlive the result. Throws InputError.
  Situation start(const Rules& rules) const;
};

/// Whether the line is meant as such a position, rightly written or not.
bool looksLikeFen(std::string_view line);

/// Its start() with its moves played.
Situation parseFen(const Rules& rules, std::string_view text);

/// Throws InputError unless the board hasRings().
std::string fenOf(const Situation& situation);

}  // namespace morris
