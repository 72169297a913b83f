#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text_table.h"
#include "game/geometry.h"
#include "values/valued_move.h"

namespace morris {

/// The cells of a board in text, the top row first.
class BoardGrid {
 public:
  /// The cells between two points, and which way they run: -, |, / or a backslash.
  struct Way {
    char stroke;
    std::vector<std::string*> cells;
  };

  /// Neighbouring places are `step` cells apart, and each side has a `margin`.
  BoardGrid(const Board& board, bool packed, Place step, int margin = 0);

  std::string& at(Point point, int offset = 0) {
    return rows[spots_[point].row][spots_[point].column + offset];
  }
  /// None unless it is straight or diagonal.
  std::optional<Way> between(Point first, Point second);

  TextRows rows;

 private:
  Place step_;
  std::vector<Place> spots_;
};

/// The board in characters, with coordinates: W and B are men, and `.` is an empty point. The last
/// move's target is in brackets, its origin in parentheses and its victim an `x`. A join that is in
/// no line is a `~` or a `:`. Joins that the grid cannot show are listed underneath. `colour` adds
/// terminal colours.
std::string drawBoard(const Board& board, const Position& position,
                      std::optional<Move> lastMove = std::nullopt, bool colour = false);

/// A sentence that names the joins which are in no line.
std::string linksText(const Board& board);

/// The board as lines of text, with each first move's value on its point. Where the board does not
/// start empty, a line for each move.
std::vector<std::string> drawOpenings(const Rules& rules, std::span<const ValuedMove> openings);

}  // namespace morris
