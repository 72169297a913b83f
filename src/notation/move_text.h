#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/moves.h"

namespace morris {

/// Reads a list of points, such as "a1,b2" or "A1 B2". Throws InputError.
PointSet parsePoints(const Board& board, std::string_view text);

/// If the word closes a recorded game, as PGN spells it: 1-0, 0-1, 1/2-1/2 or *.
std::optional<std::string> pgnResult(std::string_view word);

/// How a text names points: a1 to g7, or 1 to 24 in reading order, as PlayOK does.
enum class PointStyle : std::uint8_t { names, numbers };

/// Numbers if the words have no name of a point, and some number that is not a move's.
PointStyle pointStyleOf(std::span<const std::string> words);

/// A remark on how such numbers are taken, since other programs count the points otherwise.
std::string numberingRemark(const Board& board);

/// One move as it was typed. A capture that stands alone has only its victims.
struct TypedMove {
  Move move = Move::pass();
  std::string text;
  std::size_t word = 0;            ///< the index of its first word
  std::vector<std::string> marks;  ///< such as "!?" or "$14"
  std::string problem;             ///< set if the text is no move on this board
  /// Whose turn its move number says it is: White's after `3.`, and Black's after `3...`.
  std::optional<Colour> numberedFor;
  /// What a message calls it in a record, where a move of each side's have one number. With none,
  /// messages count every ply.
  std::optional<int> number;
};

/// Gathers words into moves, in any usual spelling: capitals, `f2f4`, `f2–f4`, `f2:d5`,
/// `g7/xd5`, spaces round `-` or `x`, Sanmill's `(ring,place)`. Results are passed over.
std::vector<TypedMove> readMoves(const Board& board, std::span<const std::string> words,
                                 PointStyle style);
std::vector<TypedMove> readMoves(const Board& board, std::string_view text);

/// The words of a text of moves, without `#` comments.
std::vector<std::string> moveWords(std::string_view text);

/// Reads one move, legal or not. Throws InputError.
Move parseMove(const Board& board, std::string_view text);

/// Reads a step such as "b4-a4". Nothing, "-" and "none" are no ban. Throws InputError.
Ban parseBan(const Board& board, std::string_view text);

}  // namespace morris
