#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "drawing/svg_canvas.h"
#include "game/moves.h"

namespace morris {

/// Draws a board and its men, with the top left corner of their frame at the origin.
class BoardPicture {
 public:
  /// Neighbouring columns and rows are `step` apart. `rules` must outlive the picture.
  BoardPicture(const Rules& rules, double step);

  /// One whose frame is so long on its longer side.
  static BoardPicture fitting(const Rules& rules, double length);
  /// The most columns or rows that the board's picture has.
  static int span(const Board& board);

  Spot size() const { return size_; }
  Spot spot(Point point) const { return spots_[point]; }
  double manRadius() const { return std::min(0.34 * step_, 4 + 0.23 * step_); }
  /// How far the control points of a join's curve lie to the side of it; zero if it is straight.
  Spot bend(Point first, Point second) const;

  /// Also marks a winning line, any ban, and the move that led here.
  void draw(SvgCanvas& canvas, const Position& position,
            std::optional<Move> lastMove = std::nullopt) const;
  /// For a step. Returns the middle of its shaft.
  Spot drawArrow(SvgCanvas& canvas, Move move, Pen pen) const;
  /// Letters below the frame, and numbers to its left.
  void drawCoordinates(SvgCanvas& canvas, double fontSize) const;

 private:
  void drawJoin(SvgCanvas& canvas, Board::Join join, Pen pen) const;

  const Rules* rules_;
  double step_;
  std::vector<Spot> spots_;
  Spot size_;
};

void drawMan(SvgCanvas& canvas, Spot centre, double radius, Colour colour);

/// The signs of the last move.
enum class Mark : std::uint8_t { arrival, departure, capture };

void drawMark(SvgCanvas& canvas, Spot centre, double manRadius, Mark mark);

}  // namespace morris
